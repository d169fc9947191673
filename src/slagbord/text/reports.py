"""Reports, odds and questions, laid out for a terminal."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby
from operator import itemgetter

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from slagbord.core.actions.odds import Measure, Odds
from slagbord.core.actions.questions import Decision, Question
from slagbord.core.actions.report import Line, Report, ShownLine
from slagbord.dice.live import Landed
from slagbord.messages import Message, msg, signed, with_minus
from slagbord.text.histogram import histogram
from slagbord.text.language import percent, say

_TONES = {"bad": "bold red", "mixed": "bold yellow", "good": "bold green", None: "bold"}


def report_view(report: Report, skip: int = 0, finished: bool = True) -> Group:
    """Lay out a report. `skip` leaves out the lines that were shown before a question."""
    title = [] if skip else [Text(say(report.title), "bold underline")]
    return Group(*title, *lines_view(report.lines[skip:]), *_rulings(report.rulings if finished else {}))


def odds_view(odds: Odds) -> Group:
    parts = [Text(say(odds.title), "bold underline"), *lines_view(odds.lines)]
    varying = [
        each for index, each in enumerate(odds.measures) if index == 0 or len(each.distribution.weights) > 1
    ]
    for measure in varying:
        parts += [Text(), *_measure(measure)]
    always = tuple(
        msg("{label}: {value}", label=measure.label, value=measure.name_of(value))
        for measure in odds.measures[1:]
        if len(measure.distribution.weights) == 1 and (value := next(iter(measure.distribution.weights)))
    )
    if always:
        parts += [Text(), Text(say(msg("Always: {values}", values=always)))]
    return Group(*parts, *_rulings(odds.rulings))


def question_view(question: Question) -> Group:
    if not isinstance(question, Decision):
        dice = f"{question.count}d{question.sides}"
        return Group(Text(say(msg("{purpose}: roll {dice}.", purpose=question.prompt, dice=dice)), "bold"))
    options = Table.grid(padding=(0, 2))
    for number, option in enumerate(question.options, 1):
        effect = say(option.effect) if option.effect else ""
        options.add_row(f"  {number}", Text(say(option.label), "cyan"), Text(effect))
    return Group(Text(say(question.prompt), "bold"), options)


def lines_view(lines: Iterable[Line]) -> list[RenderableType]:
    parts: list[RenderableType] = []
    for in_a_sum, run in groupby(_marking_sums(lines), key=itemgetter(0)):
        alike = [line for _, line in run]
        parts += [_sums(alike)] if in_a_sum else map(_sentence, alike)
    return parts


def _marking_sums(lines: Iterable[Line]) -> Iterator[tuple[bool, Line]]:
    """Tell for each line whether it belongs in the column of sums.

    A total with no modifier above it sums nothing, so it stands outside the column.
    """
    before = ""
    for line in lines:
        yield line.kind == "modifier" or (line.kind, before) == ("total", "modifier"), line
        before = line.kind


def _sums(lines: Iterable[Line]) -> Table:
    table = Table.grid(padding=(0, 2))
    table.add_column(justify="right", min_width=4)
    for line in lines:
        total = line.kind == "total"
        number = "?" if line.value is None else f"= {line.value}" if total else signed(line.value)
        table.add_row(with_minus(number), Text(say(line.text)), style="bold" if total else "")
    return table


def plain_line(line: ShownLine) -> str:
    """Write one line on its own, outside any column of sums."""
    if line.kind != "modifier":
        return _sentence(line).plain
    return f"{'?' if line.value is None else signed(line.value)} {say(line.text)}"


def _sentence(line: ShownLine) -> Text:
    text = say(line.text)
    if line.dice:
        return Text(f"{text}: {_dice(line.dice)}")
    if line.kind == "total":
        number = "?" if line.value is None else with_minus(line.value)
        return Text(f"{text} = {number}", "bold")
    if line.value is not None:
        text = f"{text}: {line.value}"
    elif (line.kind, line.audience) == ("outcome", "masked"):
        text = f"{text}: ?"
    return Text(text, _TONES[line.tone] if line.kind == "verdict" else "dim" if line.kind == "note" else "")


def _dice(dice: tuple[Landed, ...]) -> str:
    parts = [f"{sum(die.dice for die in dice)}d{dice[0].sides}"]
    for typed, run in groupby(dice, key=lambda die: die.typed):
        faces = " ".join(f"[{'=' if die.dice > 1 else ''}{die.value}]" for die in run)
        parts.append(say(msg("{faces} typed", faces=faces) if typed else msg("{faces} rolled", faces=faces)))
    return " ".join(parts)


def _measure(measure: Measure) -> list[RenderableType]:
    if measure.yes_or_no or all(isinstance(value, bool) for value in measure.distribution.weights):
        chance = measure.distribution.probability(True)
        return [Text.assemble((say(measure.label), "bold"), f"  {percent(chance)}  ({chance})")]
    heading: Message = measure.label
    if (mean := measure.mean) is not None:
        heading = msg("{label}, mean {mean}", label=heading, mean=round(float(mean), 2))
    rows = [(say(measure.name_of(value)), [chance]) for value, chance in measure.rows()]
    return [Text(say(heading), "bold"), histogram(rows)]


def _rulings(rulings: Mapping[str, str]) -> list[Text]:
    used = tuple(f"{ruling}={option}" for ruling, option in rulings.items())
    return [Text(say(msg("Rulings: {rulings}", rulings=used)), "dim")] if used else []
