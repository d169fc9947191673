"""Remembers when a campaign was opened, which decides what "last time" is."""

from slagbord.campaign.seats.sessions import last_entry
from slagbord.campaign.service import Campaign
from slagbord.campaign.storage.evenings import evening_of


class Opening:
    """A server that runs on into another evening counts as opened again."""

    def __init__(self, campaign: Campaign, *, is_new: bool) -> None:
        self._campaign, self._time = campaign, campaign.now().isoformat()
        self._last = 0 if is_new else last_entry(campaign)

    @property
    def key(self) -> str:
        """What a browser remembers when its reader puts the recap away."""
        return f"{self._time} {evening_of(self._campaign.now())}"

    def last_before(self) -> int:
        """Give the number of the newest entry that belongs to an earlier time, or 0."""
        return max(self._last, last_entry(self._campaign, str(evening_of(self._campaign.now()))))
