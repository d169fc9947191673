"""Tells an entry of the log from its reader's side. What is bad for the party is bad news at every seat."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from slagbord.campaign.seats.views import Card, SeenEntry
from slagbord.core.actions.report import ShownLine, Tone
from slagbord.messages import Message, msg
from slagbord.web.brief import in_brief
from slagbord.web.table.dialog_style import DialogStyle

_MOST_THROWS = 3
_MOST_TOLD = 4
_OPPOSITE: dict[Tone | None, Tone] = {"good": "bad", "bad": "good"}
_HITS_YOU, _HITS, _YOU = msg("{actor} hits you"), msg("{actor} hits {target}"), msg("you")
REWORDINGS = (_HITS_YOU, _HITS, _YOU)
"""What a card may say that its entry does not."""


class ResultCard(NamedTuple):
    """What a card leads with. `folded` is the rest: the sums, and how it came about."""

    entry: SeenEntry
    who: Card | None
    title: Message
    tone: Tone | None
    throws: list[ShownLine]
    verdicts: list[ShownLine]
    told: list[ShownLine]
    folded: list[ShownLine]


def result_card(
    entry: SeenEntry, reader: str | None, cards: Mapping[str, Card], style: DialogStyle
) -> ResultCard:
    actor, target = entry.subjects if len(entry.subjects) == 2 else (entry.actor, None)
    lines = [
        _addressed(line, reader, style)
        for line in in_brief(_from_the_party(entry, cards))
        if not (line.dice and entry.command in style.without_dice)
    ]
    verdicts = [line for line in lines if line.kind == "verdict"]
    outcomes = [line for line in lines if line.kind in ("outcome", "change")]
    # Where not all is in sight, what befalls the reader comes first, and then other news.
    urgent = sorted(outcomes, key=lambda line: (_subject(line) != reader or not reader, not line.tone))
    leading = {id(line) for line in urgent[:_MOST_TOLD]}
    told = [line for line in outcomes if id(line) in leading]
    title, names = entry.title, dict(entry.title.args)
    harmed = [line for line in entry.lines if _event(line) in style.harm and line.tone == "bad"]
    friend = target in cards and cards[str(target)].friendly and {"actor", "target"} <= names.keys()
    if friend and target in map(_subject, harmed):
        hits = _HITS_YOU if target == reader else _HITS
        title = Message(hits.id, title.args)
        verdicts[:1] = [each.model_copy(update={"tone": "bad"}) for each in verdicts[:1]]
    elif friend and target == reader:
        title = Message(title.id, tuple({**names, "target": _YOU}.items()))
    return ResultCard(
        entry,
        cards.get(actor or ""),
        title,
        next((line.tone for line in verdicts or told if line.tone), None),
        [line for line in lines if line.dice][:_MOST_THROWS],
        verdicts,
        told,
        [line for line in lines if line.kind != "verdict" and id(line) not in leading],
    )


def is_about(entry: SeenEntry, character_id: str | None) -> bool:
    return character_id in entry.subjects or character_id in map(_subject, entry.lines)


def _from_the_party(entry: SeenEntry, cards: Mapping[str, Card]) -> Iterator[ShownLine]:
    """Turn round the tone of what happens to a foe.

    The first verdict is the actor's, and a later one is that of whoever rolled last.
    """
    roller, judged = entry.actor, False
    for line in entry.lines:
        roller = (_subject(line) if line.dice else None) or roller
        if line.kind == "verdict":
            owner, judged = roller if judged else entry.actor, True
        else:
            owner = _subject(line) or entry.actor
        hostile = owner in cards and not cards[str(owner)].friendly
        turned = hostile and line.tone in _OPPOSITE
        yield line.model_copy(update={"tone": _OPPOSITE[line.tone]}) if turned else line


def _addressed(line: ShownLine, reader: str | None, style: DialogStyle) -> ShownLine:
    wording = style.to_you.get(_event(line))
    if wording is None or reader is None or _subject(line) != reader:
        return line
    text = Message(wording.id, line.text.args)
    # An event may have further lines, which have other arguments.
    return line if "{" in str(text) else line.model_copy(update={"text": text})


def _subject(line: ShownLine) -> str | None:
    return next(iter(getattr(line, "subjects", ())), None)


def _event(line: ShownLine) -> str:
    return getattr(line, "event", "")
