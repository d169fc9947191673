"""Reads a JSON object whose lists are too long to hold in memory.

The standard library parses each value, so big numbers and lone surrogates come out as they were written.
"""

import io
import json
import re
from collections.abc import Container, Iterator
from pathlib import Path
from typing import Any

MAX_NESTING = 100
_CHUNK = 1 << 16
_SPACE = re.compile(r"[ \t\r\n]*")
_NUMBER_GOES_ON = re.compile(r"[-+.eE]*\Z")


class Rows:
    """A list in a file, which is read again each time that it is gone through."""

    def __init__(self, path: Path, key: str, long: Container[str]) -> None:
        self._path, self._key, self._long = path, key, long

    def __iter__(self) -> Iterator[Any]:
        for key, value in _members(self._path, self._long):
            if key == self._key and isinstance(value, Iterator):
                yield from value


def read_object(path: Path, long: Container[str]) -> dict[str, Any]:
    """Read a file, with Rows for the lists under the `long` keys. Any value but an object gives nothing.

    It raises ValueError or RecursionError unless the whole file is JSON.
    """
    found = {}
    for key, value in _members(path, long):
        is_long = isinstance(value, Iterator)
        for each in value if is_long else [value]:
            refuse_deep(each)
        found[key] = Rows(path, key, long) if is_long else value
    return found


def _members(path: Path, long: Container[str]) -> Iterator[tuple[str, Any]]:
    with path.open("rb") as file:
        encoding = json.detect_encoding(file.peek(4)[:4])
        reader = _Reader(io.TextIOWrapper(file, encoding, newline=""))
        if reader.next_sign() != "{":
            reader.value()
            return
        for _ in reader.parts("{", "}"):
            if not isinstance(key := reader.value(), str):
                raise reader.fault("Expecting a name")
            reader.take(":")
            if key in long and reader.next_sign() == "[":
                yield key, (rows := (reader.value() for _ in reader.parts("[", "]")))
                for _ in rows:
                    pass
            else:
                yield key, reader.value()
        if reader.next_sign():
            raise reader.fault("Extra data")


class _Reader:
    def __init__(self, file: io.TextIOBase) -> None:
        self._file, self._decoder = file, json.JSONDecoder()
        self._text, self._place, self._line = "", 0, 1

    def next_sign(self) -> str:
        """Pass over white space, and give the next character without taking it. The end gives none."""
        while True:
            space = _SPACE.match(self._text, self._place)
            self._place = space.end() if space else self._place
            if self._place < len(self._text) or not self._read_more():
                return self._text[self._place : self._place + 1]

    def take(self, sign: str) -> None:
        if self.next_sign() != sign:
            raise self.fault(f"Expecting '{sign}'")
        self._place += 1

    def parts(self, opening: str, closing: str) -> Iterator[None]:
        """Stop before each part of a list or an object, for the caller to read it."""
        self.take(opening)
        if self.next_sign() != closing:
            yield
            while self.next_sign() == ",":
                self.take(",")
                yield
        self.take(closing)

    def value(self) -> Any:
        self.next_sign()
        while True:
            try:
                value, end = self._decoder.raw_decode(self._text, self._place)
            except json.JSONDecodeError as error:
                fault = self.fault(error.msg, error.pos)
                if not self._read_more():
                    raise fault from None
            else:
                if not (_NUMBER_GOES_ON.match(self._text, end) and self._read_more()):
                    self._place = end
                    return value

    def fault(self, cause: str, place: int | None = None) -> ValueError:
        line = self._line + self._text.count("\n", 0, self._place if place is None else place)
        return ValueError(f"{cause}: line {line}")

    def _read_more(self) -> bool:
        """Drop what has been read, and at least double the rest, so that a long value takes few tries."""
        if more := self._file.read(max(_CHUNK, len(self._text) - self._place)):
            self._line += self._text.count("\n", 0, self._place)
            self._text, self._place = self._text[self._place :] + more, 0
        return bool(more)


def refuse_deep(raw: object) -> None:
    """Refuse deep nesting. Python reads deeper JSON than pydantic can write again."""
    level = [raw]
    for _ in range(MAX_NESTING):
        holders = (
            each.values() if isinstance(each, dict) else each
            for each in level
            if isinstance(each, dict | list)
        )
        level = [inner for holder in holders for inner in holder if isinstance(inner, dict | list)]
        if not level:
            return
    raise ValueError(f"nested more than {MAX_NESTING} deep")
