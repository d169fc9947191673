"""Remembers when a campaign was opened, which decides what "last time" is."""

from typing import NamedTuple

from slagbord.campaign.seats.sessions import last_entry
from slagbord.campaign.service import Campaign
from slagbord.campaign.storage.evenings import evening_of


class Opening(NamedTuple):
    """A server that runs on into another evening counts as opened again."""

    time: str = ""
    last: int = 0
    """The newest entry at that time, or 0 for a campaign that was made then."""

    @staticmethod
    def of(campaign: Campaign, *, is_new: bool) -> "Opening":
        return Opening(campaign.now().isoformat(), 0 if is_new else last_entry(campaign))

    def key(self, campaign: Campaign) -> str:
        """Give what a browser remembers when its reader puts the recap away."""
        return f"{self.time} {evening_of(campaign.now())}"

    def last_before(self, campaign: Campaign) -> int:
        """Give the newest entry that belongs to an earlier time."""
        return max(self.last, last_entry(campaign, str(evening_of(campaign.now()))))
