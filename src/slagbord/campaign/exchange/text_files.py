"""Reading the text files that people hand to a campaign."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from slagbord.errors import InputError, LimitError, SlagbordError, StorageError, quoted
from slagbord.files import file_errors
from slagbord.messages import Argument, msg


def read_text(path: Path, most_megabytes: int) -> str:
    try:
        return decoded(read_bytes(path, most_megabytes))
    except UnicodeDecodeError:
        raise InputError(
            msg(
                "{path} is not UTF-8 text. Check that it is the right file, and save it as UTF-8.",
                path=str(path),
            )
        ) from None


def decoded(content: bytes, encoding: str = "utf-8") -> str:
    return content.decode(encoding).removeprefix("\ufeff")


def too_large(source: str, most_megabytes: int) -> LimitError:
    return LimitError(
        msg(
            "{path} is larger than the limit of {limit} MB. Check that it is the right file.",
            path=source,
            limit=most_megabytes,
        )
    )


def read_bytes(path: Path, most_megabytes: int) -> bytes:
    with file_errors(path):
        if not path.is_file():
            raise StorageError(msg("There is no file called {path}. Check the name.", path=str(path)))
        if path.stat().st_size > most_megabytes * 10**6:
            raise too_large(str(path), most_megabytes)
        return path.read_bytes()


@contextmanager
def naming_source(source: Argument) -> Iterator[None]:
    """Put the file, and the key unless the message has it, before any error."""
    try:
        yield
    except SlagbordError as error:
        told = error.message
        if error.field and quoted(error.field).casefold() not in str(told).casefold():
            told = msg("{key}: {message}", key=quoted(error.field), message=told)
        raise type(error)(msg("{source}: {message}", source=source, message=told)) from None
