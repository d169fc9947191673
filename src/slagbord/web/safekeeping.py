"""Keeps a served campaign safe: backs it up, and saves what was played if its file goes away."""

from time import monotonic

from slagbord.campaign.service import Campaign
from slagbord.campaign.storage import copies
from slagbord.errors import StorageError
from slagbord.messages import Message, msg, sentences
from slagbord.web.home import Home, Recent

BACKUP_SECONDS = 600


class Keeper:
    """`trouble` is what the game master should know about the last try to back up or to rescue."""

    def __init__(self, campaign: Campaign, name: str, home: Home) -> None:
        self._campaign, self._name, self._home = campaign, name, home
        self._folder = campaign.path.resolve().parent
        self.trouble: Message | None = None
        campaign.database.keep_spare()
        self.back_up()

    def back_up(self) -> None:
        self._backed_up = monotonic()
        try:
            copies.back_up_evening(self._campaign.database)
            self.trouble = None
        except StorageError as error:
            self.trouble = sentences([msg("The automatic backup failed."), error.message])

    def back_up_if_due(self) -> None:
        if monotonic() - self._backed_up >= BACKUP_SECONDS:
            self.back_up()

    def rescue(self, thorough: bool = False) -> Message | None:
        """If the file is lost, save the campaign in a new one and say so.

        It raises StorageError if that fails, for then the campaign must stay open.
        """
        database = self._campaign.database
        if (loss := database.loss(thorough)) is None:
            return None
        try:
            saved = self._saved()
        except StorageError as error:
            self.trouble = sentences([loss, msg("The server holds the only copy."), error.message])
            raise StorageError(self.trouble) from None
        return sentences([loss, saved])

    def _saved(self) -> Message:
        campaign = self._campaign
        try:
            path = copies.unused_copy(self._folder, campaign.path, "rescued")
            rescued = campaign.database.rescue(path)
        except (StorageError, OSError):
            path = copies.unused_copy(self._home.made_campaigns(), campaign.path, "rescued")
            rescued = campaign.database.rescue(path)
        if not rescued:
            return msg("Open it again, or go back to a backup.")
        self._home.remember(Recent(path.resolve(), self._name, campaign.game.id))
        return msg("All that was played here is saved in {path}. Open the one to go on with.", path=str(path))
