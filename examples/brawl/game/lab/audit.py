"""The questions that `slagbord lab audit` answers. Brawl asks none."""

TOPICS = ()
