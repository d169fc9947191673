"""Writes files whole or not at all, and words what goes wrong with them."""

import errno
import os
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from secrets import token_hex

from slagbord.errors import StorageError
from slagbord.messages import Message, msg

CAMPAIGN_MARK = b"Slag"
"""SQLite's application id for a campaign, which is at byte 68 of the file."""


@contextmanager
def new_file(path: Path, overwrite: bool = False, mode: int = 0o666) -> Iterator[Path]:
    """Give a draft to write. It takes the name only when it is whole, so a kill leaves the name alone."""
    with file_errors(path):
        if "\0" in str(path):
            raise OSError(errno.EINVAL, os.strerror(errno.EINVAL))
        if not overwrite:
            refuse_taken(path)
        (draft := path.parent / f".{token_hex(8)}.part").touch(mode, exist_ok=False)
        try:
            yield draft
            with draft.open("rb+") as written:
                os.fsync(written)
            if overwrite:
                draft.replace(path)
                return
            try:
                path.hardlink_to(draft)  # Unlike renaming, this fails if the name was taken meanwhile.
            except OSError:  # Memory sticks have no links.
                refuse_taken(path)
                draft.rename(path)
        finally:
            draft.unlink(missing_ok=True)


def write_whole(contents: Mapping[Path, bytes], overwrite: bool = True, mode: int = 0o666) -> None:
    """Write some files. None takes its name until all are written."""
    with ExitStack() as drafts:
        for path, content in contents.items():
            refuse_campaign(path)
            drafts.enter_context(new_file(path, overwrite, mode)).write_bytes(content)


def refuse_campaign(path: Path) -> None:
    """Keep an export off a campaign, whose name may have any ending."""
    head = b""
    with suppress(OSError, ValueError):
        if path.is_file():
            with path.open("rb") as file:
                head = file.read(72)
    if head.startswith(b"SQLite format 3\0") and head[68:] == CAMPAIGN_MARK:
        raise StorageError(
            msg("{path} is a campaign, and is never written over. Choose another name.", path=str(path))
        )


def refuse_taken(path: Path) -> None:
    if os.path.lexists(path):
        raise FileExistsError


def disk_full(path: Path) -> Message:
    return msg(
        "{path} could not be written, and nothing was changed. Is the disk full? Free some space.",
        path=str(path),
    )


@contextmanager
def file_errors(path: Path) -> Iterator[None]:
    """Turn the system's errors about this file into a StorageError."""
    try:
        yield
    except FileExistsError:
        raise StorageError(msg("{path} already exists. Choose another name.", path=str(path))) from None
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            raise StorageError(disk_full(path)) from None
        cause = error.strerror or str(error)
        raise StorageError(
            msg("{path} cannot be used: {cause}. Check the path.", path=str(path), cause=cause)
        ) from None
