"""A campaign's characters, log and open questions, laid out for a terminal."""

from collections.abc import Iterable, Mapping
from typing import Any

from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from slagbord.core.actions.questions import Decision, Question
from slagbord.core.actions.report import Report
from slagbord.core.rules.rulings import Rules
from slagbord.core.state.documents import Character, Fact
from slagbord.messages import Message, msg
from slagbord.text.language import printable, say
from slagbord.text.reports import lines_view, question_view

_KINDS = {"npc": msg("NPC"), "monster": msg("monster")}


def heading_view(name: str, game: str) -> Text:
    return Text.assemble((printable(name), "bold underline"), f" ({game})")


def facts_view(facts: Iterable[Fact]) -> Padding:
    table = Table.grid(padding=(0, 2))
    table.add_column(style="dim")
    table.add_column(overflow="fold")
    for label, value in facts:
        table.add_row(Text(say(label)), Text(say(msg("{text}", text=value))))
    return _indented(table)


def character_view(character: Character, rules: Rules[Any]) -> Group:
    marks = [_KINDS[character.kind]] if character.kind in _KINDS else []
    if character.hidden:
        marks.append(msg("hidden"))
    after_name = f" ({say(msg('{text}', text=tuple(marks)))})" if marks else ""
    common = (
        Fact(msg("Conditions"), tuple(character.conditions)),
        Fact(msg("Coins"), character.coins),
        Fact(msg("Experience points"), character.experience_points),
        Fact(msg("Notes"), character.notes),
        Fact(msg("Secret notes"), character.secret_notes),
    )
    return Group(
        Text.assemble((printable(character.name), "bold"), after_name),
        facts_view([*character.facts(rules), *(fact for fact in common if fact.value)]),
    )


def entry_view(number: int, time: str, report: Report, undone: bool) -> Group:
    title = msg("{action} (undone)", action=report.title) if undone else report.title
    heading = Text.assemble(f"{number}. ", (say(title), "dim" if undone else "bold"), (f"  {time}", "dim"))
    return Group(heading, *([_indented(Group(*lines_view(report.lines)))] if report.lines else []))


def recap_view(title: Message, summary: str, news: Mapping[Message, list[Message]]) -> Group:
    parts: list[RenderableType] = [Text(printable(summary))] if summary else []
    for heading, texts in news.items():
        if texts:
            parts += [Text(say(heading), "bold"), _indented(Group(*(Text(say(each)) for each in texts)))]
    nothing = Text(say(msg("No pages, finds, costs or falls are noted.")))
    return Group(Text(say(title), "bold underline"), *(parts or [nothing]))


def waiting_view(question: Question) -> Group:
    """Lay out a question with the keys that answer it later."""
    if not isinstance(question, Decision):
        return question_view(question)
    options = Table.grid(padding=(0, 2))
    options.add_column(no_wrap=True)
    for option in question.options:
        effect = say(option.effect) if option.effect else ""
        options.add_row(Text(printable(option.key), "cyan"), Text(say(option.label)), Text(effect))
    return Group(Text(say(question.prompt), "bold"), _indented(options))


def warning_view(warning: Message) -> Text:
    return Text(say(warning), "yellow")


def _indented(part: RenderableType) -> Padding:
    return Padding(part, (0, 0, 0, 2), expand=False)
