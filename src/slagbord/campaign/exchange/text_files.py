"""Reads the text files that people hand to a campaign."""

from collections.abc import Iterator
from contextlib import contextmanager
from math import inf
from pathlib import Path

from slagbord.errors import InputError, LimitError, SlagbordError, StorageError, quoted
from slagbord.files import file_errors
from slagbord.messages import Argument, Message, msg

_ENCODINGS = ["utf_8", "utf_16", "cp1252"]


def read_text(path: Path, most_megabytes: int) -> str:
    return decoded(str(path), read_bytes(path, most_megabytes))


def decoded(source: str, content: bytes) -> str:
    """Turn bytes into text, from any of the encodings that Windows, macOS and Linux save."""
    from charset_normalizer import from_bytes

    # The first that fits is taken. The library's own favourite is often cp1252 for a short text in UTF-8.
    fitting = from_bytes(content, cp_isolation=_ENCODINGS, threshold=inf)
    match = min(fitting, key=lambda each: _ENCODINGS.index(each.encoding), default=None)
    if match is None or "\0" in str(match)[:4]:
        raise not_text(source)
    return str(match)


def not_text(source: str) -> InputError:
    return InputError(
        msg("{path} is not UTF-8 text. Check that it is the right file, and save it as UTF-8.", path=source)
    )


def too_large(source: str, most_megabytes: int) -> LimitError:
    return LimitError(
        msg(
            "{path} is larger than the limit of {limit} MB. Check that it is the right file.",
            path=source,
            limit=most_megabytes,
        )
    )


def read_bytes(path: Path, most_megabytes: int) -> bytes:
    check_size(path, most_megabytes)
    with file_errors(path):
        return path.read_bytes()


def check_size(path: Path, most_megabytes: int) -> None:
    """Refuse a file that is missing or too large."""
    with file_errors(path):
        if not path.is_file():
            raise StorageError(msg("There is no file called {path}. Check the name.", path=str(path)))
        if path.stat().st_size > most_megabytes * 10**6:
            raise too_large(str(path), most_megabytes)


def with_source(source: Argument, told: Message, field: str | None) -> Message:
    """Put the file before an error's message, and the key too unless the message has it."""
    if field and quoted(field).casefold() not in str(told).casefold():
        told = msg("{key}: {message}", key=quoted(field), message=told)
    return msg("{source}: {message}", source=source, message=told)


@contextmanager
def naming_source(source: Argument) -> Iterator[None]:
    """Name the file in any error."""
    try:
        yield
    except SlagbordError as error:
        raise type(error)(with_source(source, error.message, error.field)) from None
