"""Checks the files that a study is to be written to."""

import os
from pathlib import Path

from slagbord.errors import StorageError
from slagbord.files import file_errors
from slagbord.messages import msg


def check_target(path: Path, *endings: str) -> None:
    """Refuse, before any work is done, a file that cannot be written or that is of another kind."""
    with file_errors(path):
        if path.is_dir():
            raise StorageError(msg("{path} is a folder. Give a file's name.", path=str(path)))
        if not path.parent.is_dir():
            raise StorageError(
                msg("There is no folder called {path}. Check the path.", path=str(path.parent))
            )
        if not os.access(path.parent, os.W_OK):
            raise StorageError(msg("{path} cannot be written to. Use another folder.", path=str(path.parent)))
        if path.exists() and not (path.is_file() and path.suffix.casefold() in endings):
            refusal = msg(
                "{path} exists, and is not replaced as its name does not end in {ending}. Use another name.",
                path=str(path),
                ending=endings[0],
            )
            raise StorageError(refusal)
