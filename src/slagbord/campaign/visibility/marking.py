"""Decides who may read each line of a report, from what the line tells and whose it is."""

from collections.abc import Collection, Iterable, Mapping
from typing import Any

from slagbord.core.actions.report import Line, Report
from slagbord.core.actions.run import Secrecy
from slagbord.core.state.documents import Character
from slagbord.messages import subjects_of


def marked(
    report: Report, secrecy: Secrecy, characters: Mapping[str, Character], involved: Collection[str]
) -> dict[str, Any]:
    """Give the fields of a record that say who may know what. `characters` also has those just removed."""
    lines = marked_lines(report.lines, secrecy, characters, involved)
    subjects = tuple(dict.fromkeys(subjects_of(report.title)))
    mentioned = {*subjects, *(each for line in lines for each in line.subjects)}
    hidden = sorted(each for each in mentioned if each in characters and characters[each].hidden)
    shown = [line for line in lines if line.audience != "secret"]
    covered = secrecy == "secret" and any(line.felt for line in shown)
    # An entry with nothing to read would only say that something was kept back.
    empty = bool(lines) and secrecy != "blind"
    hides: Secrecy = "difficulty" if covered else "secret" if empty and not shown else secrecy
    in_sight = [line for line in shown if not set(line.subjects).intersection(hidden)]
    if set(subjects).intersection(hidden):
        secrecy = "difficulty" if any(line.felt for line in in_sight) else "secret"
    else:
        secrecy = "secret" if empty and not in_sight else hides
    return {
        "report": report.model_copy(update={"lines": lines}),
        "secrecy": secrecy,
        "hides": hides,
        "subjects": subjects,
        "hidden": tuple(hidden),
        "covered": covered,
    }


def marked_lines(
    lines: Iterable[Line], secrecy: Secrecy, characters: Mapping[str, Character], involved: Collection[str]
) -> tuple[Line, ...]:
    def is_shown(line: Line, owner: Character | None) -> bool:
        match line.privacy:
            case "numbers" if owner:
                return owner.shows_numbers or (secrecy == "open" and owner.id in involved)
            case "own" if owner:
                return owner.is_pc
            case "opposition":
                return secrecy == "open"
        return line.privacy != "secret"

    def mark(line: Line) -> Line:
        owner = characters.get(line.owner or "")
        personal = owner and (line.privacy in ("numbers", "own") or line.kind == "roll")
        named = (*line.subjects, *subjects_of(line.text), *([str(line.owner)] if personal else ()))
        audience = "public" if is_shown(line, owner) else "masked" if line.mask else "secret"
        to_the_party = any(each in characters and characters[each].is_pc for each in named)
        marks = {
            "audience": audience,
            "privacy": None,
            "owner": "actor",
            "subjects": tuple(dict.fromkeys(named)),
            "mask": line.mask if audience == "masked" and line.mask != line.text else None,
            "felt": line.privacy == "felt" or (to_the_party and secrecy in ("open", "difficulty")),
        }
        return line.model_copy(update=marks)

    return tuple(map(mark, lines))
