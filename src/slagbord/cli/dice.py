"""`slagbord roll` and `slagbord odds`."""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import accumulate
from random import Random
from typing import TYPE_CHECKING

import click

from slagbord.cli.output import print_json, show
from slagbord.dice import Die, Distribution, Expression, Rolled, parse
from slagbord.dice.expression import ComparingExpression, check_odds
from slagbord.dice.limits import DEFAULT_DEPTH, MAX_EXPRESSIONS
from slagbord.dice.live import GivenDice, parse_given
from slagbord.dice.rolled import CountedDie
from slagbord.dice.wording import headline, roll_keys, total_name
from slagbord.errors import InputError, LimitError
from slagbord.messages import Message, counted, msg, numeral, verbatim
from slagbord.text.language import percent, say

if TYPE_CHECKING:
    from slagbord.text.histogram import View

_NEGATED = re.compile(r"-[-+]*([\s0-9(]|[dt]\s*[0-9%])", re.IGNORECASE)

_json_option = click.option("--json", "as_json", is_flag=True, help=say(msg("Print one JSON object.")))
_depth_option = click.option(
    "--depth",
    default=DEFAULT_DEPTH,
    show_default=True,
    metavar="N",
    help=say(msg("How far odds follow each die's explosions.")),
)


class _NotationCommand(click.Command):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        # A space in front stops click from reading -2d20kh1 as a row of short options.
        return super().parse_args(ctx, [f" {arg}" if _NEGATED.match(arg) else arg for arg in args])


@click.command(cls=_NotationCommand, help=say(msg("Roll dice notation, such as 2d10+5 or 4d6kh3.")))
@click.argument("words", metavar="EXPR", nargs=-1, required=True)
@click.option(
    "--dice", "given", default="", metavar="FACES", help=say(msg("Faces of physical dice, as in 6,6,5."))
)
@click.option("--seed", type=int, metavar="N", help=say(msg("Make the roll repeatable.")))
@click.option("--odds", "wants_odds", is_flag=True, help=say(msg("Give exact odds instead of a roll.")))
@click.option("--campaign", metavar="FILE", help=say(msg("Write the roll in this campaign's log.")))
@click.option("--actor", metavar="NAME", help=say(msg("Who rolls, in a campaign.")))
@_depth_option
@_json_option
def roll(
    words: tuple[str, ...],
    given: str,
    seed: int | None,
    wants_odds: bool,
    campaign: str | None,
    actor: str | None,
    depth: int,
    as_json: bool,
) -> None:
    expression = parse(" ".join(words).strip())
    if wants_odds and given:
        raise InputError(msg("Odds cover every face, so they take no --dice. Leave out one of the two."))
    if actor is not None and campaign is None:
        raise InputError(msg("{flag} works only in a campaign. Add --campaign FILE.", flag="--actor"))
    if wants_odds:
        _report_odds([expression], depth, "exactly", as_json)
        return
    if campaign is not None:
        # Imported here, because a roll without a campaign should not wait for it.
        from slagbord.cli.campaign_play import roll_into_log

        roll_into_log(campaign, expression.text, actor, parse_given(given), seed, as_json)
        return
    dice = GivenDice(parse_given(given), Random(seed))
    rolled = expression.roll(dice)
    dice.finish()
    if as_json:
        print_json(_roll_json(expression, rolled, dice))
    else:
        show(*(say(line) for line in _roll_lines(expression, rolled, dice)))


@click.command(
    cls=_NotationCommand,
    help=say(msg("Exact odds of dice notation. Several expressions are shown side by side.")),
)
@click.argument("texts", metavar="EXPR...", nargs=-1, required=True)
@click.option("--at-least", is_flag=True, help=say(msg("Show the chance of each total or more.")))
@click.option("--at-most", is_flag=True, help=say(msg("Show the chance of each total or less.")))
@_depth_option
@_json_option
def odds(texts: tuple[str, ...], at_least: bool, at_most: bool, depth: int, as_json: bool) -> None:
    if at_least and at_most:
        raise InputError(msg("--at-least and --at-most are different views. Choose one."))
    if len(texts) > MAX_EXPRESSIONS:
        raise LimitError(
            msg("At most {limit} expressions can be compared. Give fewer.", limit=MAX_EXPRESSIONS)
        )
    view: View = "at_least" if at_least else "at_most" if at_most else "exactly"
    _report_odds([parse(text.strip()) for text in texts], depth, view, as_json)


def _roll_json(expression: Expression, rolled: Rolled, dice: GivenDice) -> dict[str, object]:
    return {
        **roll_keys(expression, rolled),
        **_notes_json(expression),
        "dice": [
            {
                "purpose": say(draw.purpose.label),
                "sides": draw.sides,
                "faces": [die.value for die in draw.landed],
                "typed": [die.typed for die in draw.landed],
            }
            for draw in dice.draws
        ],
    }


def _roll_lines(expression: Expression, rolled: Rolled, dice: GivenDice) -> Iterator[Message]:
    yield headline(expression, rolled)
    # The pools list their dice in the order in which they landed, and typed dice land first.
    typed = sum(die.typed for die in dice.landed)
    for pool in rolled.pools:
        shown = tuple(_die(die) for die in pool.dice)
        name = f"{pool.notation} [{pool.label}]" if pool.label else pool.notation
        if not shown:
            faces = msg("no dice")
        elif typed <= 0:
            faces = msg("rolled {faces}", faces=shown)
        elif typed >= len(shown):
            faces = msg("typed {faces}", faces=shown)
        else:
            faces = msg("typed {typed}; rolled {rolled}", typed=shown[:typed], rolled=shown[typed:])
        typed -= len(shown)
        yield msg("  {dice}: {faces} → {total}", dice=name, faces=faces, total=pool.total)
    yield from expression.notes


def _notes_json(expression: Expression) -> dict[str, list[str]]:
    return {"notes": [say(note) for note in expression.notes]} if expression.notes else {}


def _die(die: Die) -> Message:
    if isinstance(die, CountedDie):
        notes = [msg("success")] if die.value else []
    else:
        notes = [msg("counts as {value}", value=die.value)] if die.value != die.face else []
    if die.exploded:
        notes.append(msg("exploded"))
    if die.state != "kept":
        notes.append(msg("dropped") if die.state == "dropped" else msg("rerolled"))
    return msg("{face} ({notes})", face=die.face, notes=tuple(notes)) if notes else verbatim(str(die.face))


def _report_odds(expressions: Sequence[Expression], depth: int, view: "View", as_json: bool) -> None:
    check_odds(expressions, depth)
    solved = [(expression, expression.odds(depth)) for expression in expressions]
    if as_json:
        results = [_odds_json(expression, distribution, depth, view) for expression, distribution in solved]
        print_json(results[0] if len(results) == 1 else {"expressions": results})
        return

    if numbers := [pair for pair in solved if not isinstance(pair[0], ComparingExpression)]:
        # Imported here, because a roll should not wait for rich's tables.
        from slagbord.text.histogram import histogram, number_rows

        rows = number_rows([distribution for _, distribution in numbers], view)
        heading = " / ".join(dict.fromkeys(say(total_name(expression)) for expression, _ in numbers))
        show(histogram(rows, [expression.text for expression, _ in numbers], heading), "")
    show(*(say(_summary(expression, distribution)) for expression, distribution in solved))
    for note in dict.fromkeys(say(note) for expression in expressions for note in expression.notes):
        show(note)
    if any(expression.explodes for expression in expressions):
        cut = counted(
            "Explosions are followed to a depth of {count} extra die, where the last face stands.",
            "Explosions are followed to a depth of {count} extra dice, where the last face stands.",
            depth,
        )
        show(say(cut))


def _odds_json(
    expression: Expression, distribution: Distribution[int], depth: int, view: "View"
) -> dict[str, object]:
    result: dict[str, object] = {
        "expression": expression.text,
        "distribution": {str(total): str(chance) for total, chance in distribution.items()},
        "mean": str(distribution.mean()),
        **_notes_json(expression),
    }
    if isinstance(expression, ComparingExpression):
        result["success"] = str(distribution.probability(1))
    if expression.explodes:
        result["depth"] = depth
    if view != "exactly":
        weights, whole = distribution.weights, distribution.total
        result[view] = {
            str(total): str(Fraction(up_to if view == "at_most" else whole - up_to + weights[total], whole))
            for total, up_to in zip(weights, accumulate(weights.values()), strict=True)
        }
    return result


def _summary(expression: Expression, distribution: Distribution[int]) -> Message:
    if isinstance(expression, ComparingExpression):
        chance = percent(distribution.probability(1))
        return msg("{expression}: {chance} chance of success", expression=expression.text, chance=chance)
    return msg(
        "{expression}: mean {mean}, from {lowest} to {highest}",
        expression=expression.text,
        mean=numeral(f"{float(distribution.mean()):.3f}".rstrip("0").rstrip(".")),
        lowest=min(distribution.weights),
        highest=max(distribution.weights),
    )
