"""Writing a study to files, each whole or not at all."""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from secrets import token_hex

from slagbord.errors import StorageError
from slagbord.messages import msg


def check_target(path: Path, *endings: str) -> None:
    """Refuse, before any work is done, a file that cannot be written or that is of another kind."""
    with _in_plain_words(path):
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


def write_whole(contents: Mapping[Path, bytes]) -> None:
    """No file takes its name until all are written."""
    drafts = {path: path.with_name(f".{token_hex(8)}.part") for path in contents}
    try:
        for path, draft in drafts.items():
            with _in_plain_words(path):
                draft.write_bytes(contents[path])
        for path, draft in drafts.items():
            with _in_plain_words(path):
                draft.replace(path)
    finally:
        for draft in drafts.values():
            draft.unlink(missing_ok=True)


@contextmanager
def _in_plain_words(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        refusal = msg(
            "{path} could not be written: {cause}. Check the path and the free space.",
            path=str(path),
            cause=error.strerror or str(error),
        )
        raise StorageError(refusal) from None
