"""A campaign's documents as they are stored, kept so that two states are compared by what differs."""

from collections.abc import Iterator, Mapping
from itertools import groupby
from typing import Any, TypeAlias

Body: TypeAlias = dict[str, Any]


class Stored(Mapping[str, Body]):
    """Documents by key. Neither it nor they are ever changed.

    Keys that are alike up to their slash make a folder. A later state shares the folders that it left alone.
    """

    def __init__(self, documents: Mapping[str, Body]) -> None:
        self._folders: dict[str, dict[str, Body]] = {}
        for key, body in documents.items():
            self._folders.setdefault(_folder_of(key), {})[key] = body

    def __getitem__(self, key: str) -> Body:
        return self.folder(_folder_of(key))[key]

    def __contains__(self, key: object) -> bool:
        return key in self.folder(_folder_of(str(key)))

    def __iter__(self) -> Iterator[str]:
        return (key for folder in self._folders.values() for key in folder)

    def __len__(self) -> int:
        return sum(map(len, self._folders.values()))

    def folder(self, prefix: str) -> Mapping[str, Body]:
        """Give the documents whose keys begin with this name and its slash."""
        return self._folders.get(prefix, {})

    def with_changes(self, bodies: Mapping[str, Body | None]) -> "Stored":
        """Give the state with these documents in place, in the order of their keys. None removes one."""
        later = Stored({})
        later._folders = self._folders.copy()
        for prefix, keys in groupby(sorted(bodies, key=_folder_of), _folder_of):
            folder, grows = dict(self.folder(prefix)), False
            for key in keys:
                if (body := bodies[key]) is None:
                    folder.pop(key, None)
                else:
                    grows |= key not in folder
                    folder[key] = body
            later._folders[prefix] = dict(sorted(folder.items())) if grows else folder
        return later

    def differences(self, other: "Stored") -> set[str]:
        """Give the keys of the documents that the two do not have alike."""
        found: set[str] = set()
        for prefix in self._folders.keys() | other._folders.keys():
            if (ours := self.folder(prefix)) is not (theirs := other.folder(prefix)):
                found |= theirs.keys() - ours.keys()
                found.update(
                    key for key, body in ours.items() if body is not (its := theirs.get(key)) and body != its
                )
        return found


def _folder_of(key: str) -> str:
    return key[: key.find("/") + 1]
