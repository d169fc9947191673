"""The user's data folder: the game master's key, new campaigns, and the list of recent ones."""

import os
import re
from contextlib import suppress
from itertools import count
from pathlib import Path
from time import time
from typing import NamedTuple

from platformdirs import user_data_path
from pydantic import TypeAdapter

from slagbord.campaign.seats.tokens import new_token
from slagbord.errors import StorageError
from slagbord.files import write_whole
from slagbord.messages import msg

_MOST_RECENT = 12
_EVENING_SECONDS = 12 * 3600
_KEY = re.compile(r"[\w-]{20,}", re.ASCII)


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
    """A folder that cannot be written costs only what would have been remembered there."""

    def __init__(self, folder: Path | None = None) -> None:
        self.folder = folder or Path(os.environ.get("SLAGBORD_HOME") or user_data_path("slagbord", False))

    def key(self) -> str:
        path = self.folder / "game-master.key"
        with suppress(OSError, ValueError):
            if _KEY.fullmatch(stored := path.read_text(encoding="ascii").strip()):
                return stored
        self._write(path, (key := new_token()).encode())
        return key

    def recent(self) -> list[Recent]:
        try:
            listed = _RECENT.validate_json((self.folder / "recent.json").read_bytes())
            return [each for each in listed if each.path.is_file()]
        except (OSError, ValueError):
            return []

    def remember(self, opened: Recent) -> None:
        listed = [opened, *(each for each in self.recent() if each.path != opened.path)]
        with suppress(ValueError):
            self._write(self.folder / "recent.json", _RECENT.dump_json(listed[:_MOST_RECENT]))

    def invited_to(self, path: Path) -> list[str]:
        """The addresses on which this campaign was left open to players, earlier the same evening."""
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
        folder = self.folder / "campaigns"
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            refusal = msg(
                "{path} cannot be used: {cause}. Set SLAGBORD_HOME to another folder.",
                path=str(folder),
                cause=error.strerror or str(error),
            )
            raise StorageError(refusal) from None
        stem = "-".join(re.findall(r"\w+", name.lower()))[:50] or "campaign"
        paths = (folder / f"{stem}{f'-{n}' if n > 1 else ''}.slagbord" for n in count(1))
        return next(path for path in paths if not path.exists())

    def _write(self, path: Path, content: bytes) -> None:
        with suppress(OSError, StorageError):
            self.folder.mkdir(parents=True, exist_ok=True)
            write_whole({path: content}, mode=0o600)
