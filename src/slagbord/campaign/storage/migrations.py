"""Upgrades stored campaigns. It works on raw JSON, so it outlives the models of the format that it reads.

To change a format, append a Migration, and add a frozen file of the new format to the tests. What only a game
knows goes in that game's module `upgrades`.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeAlias

from slagbord.core.game import upgrade_of
from slagbord.core.state.identity import ID_PATTERN

Json: TypeAlias = dict[str, Any]


@dataclass(frozen=True)
class Migration:
    """Takes one format to the next. Each function takes the game's id first."""

    document: Callable[[str, str, Json], Json] = lambda game, key, body: body
    roll: Callable[[str, Json], Json] = lambda game, body: body
    record: Callable[[str, Json], Json] = lambda game, body: body
    statements: tuple[str, ...] = ()

    def entry(self, game: str, body: Json) -> Json:
        """Upgrade a journal entry. It comes with each changed document whole, as before and after."""
        changes = {
            key: [image and self.document(game, key, image) for image in images]
            for key, images in body.get("changes", {}).items()
        }
        return self.record(game, body) | {"changes": changes}

    def open_roll(self, game: str, body: Json) -> Json:
        frozen = {
            key: image and self.document(game, key, image) for key, image in body.get("frozen", {}).items()
        }
        return self.roll(game, body) | {"frozen": frozen}


def _document_2(game: str, key: str, body: Json) -> Json:
    upgrade = upgrade_of(game, "document_2")
    return upgrade(key, body) if upgrade else body


def _line_2(game: str, line: Json) -> Json:
    """Give a line its topic, so that the evenings before the upgrade have recaps too."""
    text = line["text"] if isinstance(line["text"], dict) else {"id": line["text"], "args": {}}
    if text["id"] == "{name}: coins {change}, now {coins}.":
        return line | {"topic": "found" if str(text["args"]["change"]).startswith("+") else "spent"}
    upgrade = upgrade_of(game, "line_2")
    return line | upgrade(text) if upgrade else line


def _record_2(game: str, body: Json) -> Json:
    """Say whom the title is about, and turn a cover into lines that the party felt."""
    body = {**body}
    cover, given = body.pop("cover", None), body["input"]
    # The title of a roll against someone hidden leaves its target out.
    named = (body["actor"], "{target}" in str(body["report"]["title"]) and given.get("target"))
    subjects = [each for each in named if isinstance(each, str) and re.fullmatch(ID_PATTERN, f'"{each}"')]
    lines = [_line_2(game, line | {"felt": True} if cover else line) for line in body["report"]["lines"]]
    report = body["report"] | {"lines": lines}
    return body | {"hides": body["secrecy"], "subjects": subjects, "covered": bool(cover), "report": report}


def _roll_2(game: str, body: Json) -> Json:
    """Put the dice and answers under the empty key. They get their own when the roll is next played."""
    upgrade = upgrade_of(game, "open_roll_2")
    body = _record_2(game, upgrade(body) if upgrade else body)
    was, question = body["progress"], body["question"]
    progress = {key: was[key] for key in ("given", "ask", "physical")}
    progress |= {"dice": {"": was["landed"]}, "answers": {"": was["answers"]}}
    blind_dice = body["secrecy"] == "blind" and question["kind"] == "dice"
    own = body["by_pc"] and question["decider"] == "actor" and body["secrecy"] != "secret" and not blind_dice
    invited = question.get("id") == "invitation"
    return body | {
        "progress": progress,
        "waits_for": body["actor"] if own else None,
        "token": body["key"],
        "invited": invited,
        "possible": not invited,
    }


TABLES_2 = (
    "CREATE TABLE used_ids (id TEXT PRIMARY KEY) WITHOUT ROWID",
    "CREATE TABLE writes_0 (number INTEGER PRIMARY KEY, mark INTEGER NOT NULL, previous INTEGER NOT NULL)",
    "CREATE TABLE writes_1 (number INTEGER PRIMARY KEY, mark INTEGER NOT NULL, previous INTEGER NOT NULL)",
    "CREATE TABLE pictures (id TEXT PRIMARY KEY, content BLOB NOT NULL)",
    "CREATE TABLE unused_pictures (id TEXT PRIMARY KEY, sender TEXT NOT NULL)",
    "CREATE TABLE phones (token TEXT PRIMARY KEY, number INTEGER, name TEXT, state TEXT, character TEXT)",
    "ALTER TABLE journal ADD COLUMN secret INTEGER NOT NULL DEFAULT 0",
    "ALTER TABLE journal ADD COLUMN changed INTEGER NOT NULL DEFAULT 0",
    "ALTER TABLE journal ADD COLUMN evening TEXT NOT NULL DEFAULT ''",
    "ALTER TABLE journal ADD COLUMN begins INTEGER NOT NULL DEFAULT 0",
    "ALTER TABLE journal ADD COLUMN played INTEGER NOT NULL DEFAULT 0",
    "ALTER TABLE journal ADD COLUMN notable INTEGER NOT NULL DEFAULT 0",
)
MIGRATIONS = [Migration(_document_2, _roll_2, _record_2, TABLES_2)]
"""The first takes format 1 to format 2, and so on."""


def present_format() -> int:
    return len(MIGRATIONS) + 1


def since(stored_format: int) -> list[Migration]:
    return MIGRATIONS[stored_format - 1 :]
