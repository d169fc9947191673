"""Where a user's things are kept: campaigns among their documents, and the rest in their data folder."""

import os
import re
from contextlib import suppress
from itertools import count
from pathlib import Path
from time import time
from typing import NamedTuple

from platformdirs import user_data_path, user_documents_path
from pydantic import TypeAdapter

from slagbord.campaign.seats.tokens import new_token
from slagbord.campaign.storage.copies import Listed, files_in
from slagbord.errors import StorageError
from slagbord.files import write_whole
from slagbord.messages import msg

_MOST_RECENT = 12
_EVENING_SECONDS = 12 * 3600
_KEY = re.compile(r"[\w-]{20,}", re.ASCII)
# The Microsoft Store's Python keeps what is written to AppData here, and takes it along when it is removed.
_IN_STORE_PYTHONS = "Packages/PythonSoftwareFoundation.Python.*/LocalCache/Local/slagbord/campaigns"


class Recent(NamedTuple):
    path: Path
    name: str
    game: str


class _Invitation(NamedTuple):
    path: Path
    addresses: list[str]
    time: float


_RECENT = TypeAdapter(list[Recent])
_INVITATION = TypeAdapter(_Invitation)


class Home:
    """The user's folders. A data folder that cannot be written costs only what it would have remembered."""

    def __init__(self, folder: Path | None = None) -> None:
        """A `folder`, or else SLAGBORD_HOME, holds everything, the campaigns too."""
        given = folder or os.environ.get("SLAGBORD_HOME")
        self.folder = Path(given or user_data_path("slagbord", False))
        # Not plain "slagbord": that is what a clone is called, and people delete those.
        self.campaigns = self.folder / "campaigns" if given else user_documents_path() / "slagbord-campaigns"
        self._is_given = bool(given)

    def key(self) -> str:
        """Return the game master's token, which is made the first time."""
        path = self.folder / "game-master.key"
        with suppress(OSError, ValueError):
            if _KEY.fullmatch(stored := path.read_text(encoding="ascii").strip()):
                return stored
        self._write(path, (key := new_token()).encode())
        return key

    def recent(self) -> list[Recent]:
        """List the campaigns that were opened last and are still there, the latest first."""
        try:
            listed = _RECENT.validate_json((self.folder / "recent.json").read_bytes())
            return [each for each in listed if each.path.is_file()]
        except (OSError, ValueError):
            return []

    def remember(self, opened: Recent) -> None:
        listed = [opened, *(each for each in self.recent() if each.path != opened.path)]
        with suppress(ValueError):
            self._write(self.folder / "recent.json", _RECENT.dump_json(listed[:_MOST_RECENT]))

    def others(self) -> list[Listed]:
        """List the campaigns in the present and former folders that are not recent, newest first."""
        recent = {each.path for each in self.recent()}
        found = [
            each for folder in self._folders() for each in _campaigns_in(folder) if each.path not in recent
        ]
        return _newest_first(found)

    def backups(self) -> dict[str, list[Listed]]:
        """List the backups in those folders and beside the recent campaigns, by name and newest first."""
        folders = {*self._folders(), *(each.path.parent for each in self.recent())}
        grouped: dict[str, list[Listed]] = {}
        for each in _newest_first([each for folder in folders for each in files_in(folder)]):
            if each.kind == "backup":
                grouped.setdefault(each.stem, []).append(each)
        return grouped

    def former_folders(self) -> list[Path]:
        """List the folders where earlier versions put campaigns, if any are left there."""
        return [folder for folder in self._folders()[1:] if _campaigns_in(folder)]

    def chosen_address(self) -> str:
        """Return the address that the game master last chose for the players' links, or an empty text."""
        try:
            return (self.folder / "address.txt").read_text(encoding="ascii")
        except (OSError, ValueError):
            return ""

    def remember_address(self, address: str) -> None:
        self._write(self.folder / "address.txt", address.encode())

    def invited_to(self, path: Path) -> list[str]:
        """List the addresses on which this campaign was left open to players, earlier the same evening."""
        try:
            last = _INVITATION.validate_json((self.folder / "invited.json").read_bytes())
        except (OSError, ValueError):
            return []
        return last.addresses if last.path == path and 0 <= time() - last.time < _EVENING_SECONDS else []

    def remember_inviting(self, path: Path, addresses: list[str]) -> None:
        with suppress(ValueError):
            self._write(
                self.folder / "invited.json", _INVITATION.dump_json(_Invitation(path, addresses, time()))
            )

    def revoked(self) -> set[str]:
        """The tokens of revoked links. They are kept here too, as an older copy of a campaign has them."""
        try:
            return set((self.folder / "revoked.txt").read_text(encoding="ascii").split())
        except (OSError, ValueError):
            return set()

    def remember_revoked(self, tokens: set[str]) -> None:
        self._write(self.folder / "revoked.txt", "\n".join(sorted(self.revoked() | tokens)).encode())

    def unused_path(self, name: str) -> Path:
        """Return a free path for a new campaign of this name."""
        folder = self.made_campaigns()
        stem = "-".join(re.findall(r"\w+", name.lower()))[:50] or "campaign"
        paths = (folder / f"{stem}{f'-{n}' if n > 1 else ''}.slagbord" for n in count(1))
        return next(path for path in paths if not path.exists())

    def made_campaigns(self) -> Path:
        """Return the folder for new campaigns, which is made if need be."""
        folder = self.campaigns
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            refusal = msg(
                "{path} cannot be used: {cause}. Set SLAGBORD_HOME to another folder.",
                path=str(folder),
                cause=error.strerror or str(error),
            )
            raise StorageError(refusal) from None
        return folder

    def _folders(self) -> list[Path]:
        former: list[Path] = []
        if not self._is_given:
            with suppress(OSError):
                former += [self.folder / "campaigns", *self.folder.parent.glob(_IN_STORE_PYTHONS)]
        return list(dict.fromkeys(Path(os.path.realpath(each)) for each in (self.campaigns, *former)))

    def _write(self, path: Path, content: bytes) -> None:
        with suppress(OSError, StorageError):
            self.folder.mkdir(parents=True, exist_ok=True)
            write_whole({path: content}, mode=0o600)


def _campaigns_in(folder: Path) -> list[Listed]:
    return [each for each in files_in(folder) if each.kind != "backup"]


def _newest_first(files: list[Listed]) -> list[Listed]:
    return sorted(set(files), key=lambda each: (each.changed, each.path), reverse=True)
