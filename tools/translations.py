"""Keeps the translations in step with the code: python tools/translations.py update|missing|compile|check."""

import argparse
import ast
import re
import sys
from collections.abc import Iterator, Mapping
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

import click
from babel.messages import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po
from jinja2 import Environment, nodes
from pydantic import BaseModel

import slagbord
from slagbord import catalog as games
from slagbord.messages import Message
from slagbord.text.language import LANGUAGES

PACKAGE = Path(slagbord.__file__).parent
LOCALES = PACKAGE / "text" / "locales"
TRANSLATED = [code for code in LANGUAGES if code != "en"]

_PLACEHOLDER = re.compile(r"\{[^{}\s]*\}|%\(\w+\)s")
_IDS_TAKEN = {"msg": 1, "counted": 2}
_CLICK_MODULES = ("core", "decorators", "exceptions", "formatting", "parser", "types")
_CLICK_FEATURES_UNUSED = re.compile(r"(?i)deprecat|uuid|format|executable|confirm|continue\?|env var|boolean")
_HEADER = (
    'msgid ""\nmsgstr ""\n"Language: {code}\\n"\n"Content-Type: text/plain; charset=utf-8\\n"\n'
    '"Plural-Forms: nplurals=2; plural=(n != 1);\\n"\n\n'
)


class Found(NamedTuple):
    """`ids` is one wording, or a singular and a plural. It is empty for a text that cannot be extracted."""

    ids: tuple[str, ...]
    file: str
    line: int = 0


def in_python(source: str, file: str) -> Iterator[Found]:
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Call):
            name = getattr(node.func, "id", None) or getattr(node.func, "attr", "")
            if taken := _IDS_TAKEN.get(name):
                ids = tuple(arg.value for arg in node.args[:taken] if _is_literal(arg))
                yield Found(ids if len(ids) == taken else (), file, node.lineno)
        elif file.startswith("cli/") and _is_bare_help(node):
            yield Found((), file, node.lineno)


def _is_literal(node: ast.AST) -> bool:
    return isinstance(node, ast.Constant) and isinstance(node.value, str)


def _is_bare_help(node: ast.AST) -> bool:
    if isinstance(node, ast.FunctionDef) and ast.get_docstring(node):
        decorators = map(ast.unparse, node.decorator_list)
        return any(re.match(r"\w+\.(command|group)\b", each) and "help=" not in each for each in decorators)
    return isinstance(node, ast.keyword) and node.arg == "help" and _is_literal(node.value)


def in_template(source: str, file: str) -> Iterator[Found]:
    for call in Environment().parse(source).find_all(nodes.Call):
        if isinstance(call.node, nodes.Name) and call.node.name == "_":
            literal = call.args and isinstance(call.args[0], nodes.Const)
            yield Found((call.args[0].value,) if literal else (), file, call.lineno)


def in_data(value: object, file: str) -> Iterator[Found]:
    if isinstance(value, Message):
        yield Found((value.id,), file)
    elif isinstance(value, BaseModel | Mapping):
        yield from in_data(list(dict(value).values()), file)
    elif isinstance(value, list | tuple):
        for each in value:
            yield from in_data(each, file)


def in_click() -> Iterator[Found]:
    for module in _CLICK_MODULES:
        for _, ids, _, _ in extract_from_file("python", Path(click.__file__).with_name(f"{module}.py")):
            if not _CLICK_FEATURES_UNUSED.search(str(ids)):
                yield Found((ids,) if isinstance(ids, str) else tuple(ids[:2]), "click")


def in_package() -> Iterator[Found]:
    readers = {".py": in_python, ".html": in_template}
    for path in sorted(PACKAGE.rglob("*")):
        if read := readers.get(path.suffix):
            found = read(path.read_text(encoding="utf-8"), path.relative_to(PACKAGE).as_posix())
            yield from sorted(found, key=lambda each: each.line)
    for game in games.games():
        yield from in_data(list(vars(game.rules()).values()), f"{game.id}/data")


def _has_words(found: Found) -> bool:
    return any(letter.isalpha() for letter in _PLACEHOLDER.sub("", "".join(found.ids)))


def forms(text: str | tuple[str, ...] | list[str] | None) -> tuple[str, ...]:
    return tuple(text) if isinstance(text, tuple | list) else (text or "",)


def po_file(code: str) -> Path:
    return LOCALES / code / "LC_MESSAGES" / "slagbord.po"


def load(code: str) -> Catalog:
    return read_po(BytesIO(po_file(code).read_bytes()), locale=code, abort_invalid=True)


def save(catalog: Catalog) -> None:
    """Writes the catalogue, with no dates or line numbers, and its compiled form."""
    code, body = str(catalog.locale), BytesIO()
    for message in catalog:
        message.flags &= {"fuzzy"}
    write_po(body, catalog, width=0, omit_header=True, include_lineno=False, sort_output=True)
    po_file(code).write_bytes(_HEADER.format(code=code).encode() + body.getvalue().rstrip() + b"\n")
    po_file(code).with_suffix(".mo").write_bytes(compiled(catalog))


def updated(old: Catalog, found: list[Found]) -> Catalog:
    """A wording that has left the code keeps its translation, because old logs still hold it."""
    known = {forms(each.id)[0]: each for each in (*old.obsolete.values(), *old) if each.id}
    new = Catalog(old.locale)
    for ids, file, _ in filter(_has_words, found):
        new.add(ids if ids[1:] else ids[0], ("", "") if ids[1:] else "", [(file, None)])
    for message in new:
        if before := known.pop(forms(message.id)[0], None):
            strings = (*forms(before.string), "")
            message.string = strings[:2] if message.pluralizable else strings[0]
            message.flags, message.user_comments = set(before.flags), before.user_comments
            if forms(before.id) != forms(message.id) and strings[0]:
                message.flags.add("fuzzy")
    new.obsolete.update({key: each for key, each in sorted(known.items()) if all(forms(each.string))})
    return new


class _Undated(Catalog):
    mime_headers = (
        ("Content-Type", "text/plain; charset=utf-8"),
        ("Plural-Forms", "nplurals=2; plural=(n != 1);"),
    )


def compiled(catalog: Catalog) -> bytes:
    usable, file = _Undated(catalog.locale, fuzzy=False), BytesIO()
    for message in (*catalog, *catalog.obsolete.values()):
        if message.id and not message.fuzzy and all(forms(message.string)):
            usable.add(message.id, message.string)
    write_mo(file, usable)
    return file.getvalue()


def placeholders_differ(english: str, translation: str) -> bool:
    # click fills {number_type} with an English word, so a translation does better without it.
    return bool(({*_PLACEHOLDER.findall(english)} ^ {*_PLACEHOLDER.findall(translation)}) - {"{number_type}"})


def source_faults(found: list[Found]) -> list[str]:
    return [
        f"{file}:{line}: not a literal in msg(), counted() or _()" for ids, file, line in found if not ids
    ]


def catalog_faults(catalog: Catalog, found: list[Found], compiled_file: bytes) -> list[str]:
    faults = [] if compiled_file == compiled(catalog) else ["the compiled file is stale"]
    for message in updated(catalog, found):
        ids, strings = forms(message.id), forms(message.string)
        if not message.id:
            continue
        if not all(strings):
            faults.append(f"missing: {ids[0]!r} ({message.locations[0][0]})")
        elif message.fuzzy:
            faults.append(f"fuzzy: {ids[0]!r}")
        elif any(map(placeholders_differ, ids, strings)):
            faults.append(f"placeholders differ: {ids[0]!r}")
    return faults


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("task", choices=["update", "missing", "compile", "check"])
    task = parser.parse_args().task
    found = [] if task == "compile" else [*in_package(), *in_click()]
    faults = source_faults(found)
    for code in TRANSLATED:
        catalog = load(code)
        if task in ("update", "compile"):
            save(updated(catalog, found) if task == "update" else catalog)
        else:
            own = catalog_faults(catalog, found, po_file(code).with_suffix(".mo").read_bytes())
            faults += [f"{code}: {each}" for each in own if task == "check" or each.startswith("missing")]
    sys.stdout.writelines(f"{fault}\n" for fault in faults)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
