"""From the lab's forms to work that another process can do."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import Annotated, Any

from starlette.datastructures import FormData

from slagbord import balance
from slagbord.core.model import Model, validated, will_not_do
from slagbord.core.rules.house.overlay import with_values
from slagbord.core.state.documents import Between, Character
from slagbord.core.state.spelling import typed_number
from slagbord.errors import InputError, SlagbordError
from slagbord.house_rules import HouseRules
from slagbord.lab.compare.sheets import SECOND, axis_value
from slagbord.lab.compare.variants import RULES, values_in
from slagbord.messages import Message, msg
from slagbord.web import forms
from slagbord.web.forms import rulings_in, text_in
from slagbord.web.lab.bench import CAMPAIGN, IN_TABLES, KINDS, TACTIC, Bench
from slagbord.web.lab.danger import DANGER, DANGER_FIGHTS, trial_of
from slagbord.web.server_state import ServerState

Work = Callable[..., Any]

_MOST_COPIES = 10
_NEARBY = 3
_LONGEST_NUMBER = 40


class _Numbers(Model):
    copies: Annotated[int, Between(0, _MOST_COPIES)] = 0


def order_in(server_state: ServerState, form: FormData) -> tuple[Message, Work]:
    """Read a form into a title and the work to do.

    The characters are copied into the work, so the campaign can move on meanwhile.
    """
    kind, source = text_in(form, "lab.kind"), text_in(form, "lab.game")
    if server_state.campaign is None and (kind == "danger" or source == CAMPAIGN):
        raise server_state.why_closed()
    if server_state.campaign and (encounter := text_in(form, "lab.encounter")):
        return DANGER, trial_of(server_state.campaign.world(), encounter).work
    work: Work
    if kind == "danger":
        bench = Bench.of(server_state, CAMPAIGN, "fight", "")
        sides = _both([each for each in bench.present if each.is_pc], _side(bench, form, 2))
        title, work = DANGER, partial(balance.fight, *sides, fights=DANGER_FIGHTS)
    else:
        bench = Bench.of(server_state, source, kind, text_in(form, "lab.subject"))
        title, work = KINDS[kind].title, _work(bench, form)
    tactics = {name.removeprefix(TACTIC): text_in(form, name) for name in form if name.startswith(TACTIC)}
    rules = bench.rules.with_rulings(rulings_in(form))
    chosen = {key: option for key, option in tactics.items() if option}
    return title, partial(work, game=bench.game.id, rules=rules, tactics=chosen)


def _work(bench: Bench, form: FormData) -> Work:
    comparing = bench.kind == "compare"
    work: Work
    match bench.question:
        case "duel":
            pair = [_picked(bench, form, name) for name in ("lab.first", "lab.second")]
            if bench.kind == "even":
                return partial(balance.even, *pair, vary=_sweep(bench, form, pair))
            if bench.kind == "matrix":
                return partial(balance.matrix, *pair, of=text_in(form, "lab.of") or None)
            return (
                partial(balance.compare_duel, *pair, **_variation(bench, form, pair))
                if comparing
                else partial(balance.duel, *pair)
            )
        case "fight":
            fights, seed = (
                _whole(form, "lab.fights", msg("Number of fights")),
                _whole(form, "lab.seed", msg("Seed, to repeat a run")),
            )
            sides = _both(_side(bench, form, 1), _side(bench, form, 2))
            work = (
                partial(balance.compare_fight, **_variation(bench, form, [side[0] for side in sides]))
                if comparing
                else balance.fight
            )
            return partial(work, *sides, fights=bench.default_fights if fights is None else fights, seed=seed)
        case "tournament":
            work = (
                partial(balance.compare_tournament, **_variation(bench, form, []))
                if comparing
                else balance.tournament
            )
            if text_in(form, "lab.builds") != "characters":
                return partial(work, grid=_grid(bench, form))
            if len(bench.present) < 2:
                raise InputError(msg("A tournament needs two characters or more. Use the standard builds."))
            return partial(work, *bench.present)
        case "audit":
            return partial(balance.audit, *filter(None, [text_in(form, "lab.topic")]))
    return partial(
        balance.compare_check,
        bench.question,
        forms.values_in(form, bench.prompts),
        **_variation(bench, form, []),
    )


def _variation(bench: Bench, form: FormData, leaders: list[Character]) -> dict[str, Any]:
    if text_in(form, "lab.vary") == RULES:
        return {"against": {RULES: HouseRules(text_in(form, "lab.rules"))}}
    return {"sweep": _sweep(bench, form, leaders)}


def _sweep(bench: Bench, form: FormData, leaders: list[Character]) -> str:
    """Write what the form varies as a sweep. With no values, a number is tried near its own."""
    name, values = text_in(form, "lab.vary"), _listed(form, "lab.values", msg("Over the values"))
    if name == IN_TABLES:
        name = text_in(form, "lab.key")
        values = values or ",".join(map(str, _allowed_nearby(bench, name)))
    elif leaders and not values:
        sheet = leaders[name.startswith(SECOND)].model_dump()
        if type(own := sheet.get(name.removeprefix(SECOND))) is int:
            values = f"{_nearby(own)[0]}..{_nearby(own)[-1]}"
    return f"{name}={values}"


def _nearby(own: int) -> range:
    lowest = max(own - _NEARBY, min(own, 1))
    return range(lowest, lowest + 2 * _NEARBY + 1)


def _allowed_nearby(bench: Bench, key: str) -> Iterator[int]:
    for each in bench.game.arena.table_values(bench.rules):
        for value in _nearby(each.now) if each.key == key else ():
            with suppress(SlagbordError):
                with_values(bench.game, bench.rules, {tuple(key.split(".")): value})
                yield value


def _listed(form: FormData, name: str, label: Message) -> str:
    """Read values that are ticked or typed. `1,000` is neither a thousand nor two values."""
    typed = ";".join(str(each).strip() for each in form.getlist(name))
    mark = ";" if ";" in typed else ","
    return mark.join(str(typed_number(part, label)) for part in str(typed_number(typed, label)).split(mark))


def _grid(bench: Bench, form: FormData) -> dict[str, Any]:
    """Read the axes that were changed."""
    grid = {}
    for key, axis, usual in bench.axes:
        name = f"lab.grid.{key}"
        values = (
            [*map(str, form.getlist(name))] if axis.choices else values_in(_listed(form, name, axis.label))
        )
        if values and values != usual:
            grid[key] = values
    return grid


def _whole(form: FormData, name: str, label: Message) -> int | None:
    if not (typed := text_in(form, name)):
        return None
    number = typed_number(typed, label)
    value = int(number) if isinstance(number, float) and number.is_integer() else axis_value(number)
    if isinstance(value, str) and not (value.isdecimal() and len(value) <= _LONGEST_NUMBER):
        raise InputError(will_not_do(label, typed, msg("Give a whole number.")))
    return int(value)


def _both(first: list[Character], second: list[Character]) -> list[list[Character]]:
    if not (first and second):
        raise InputError(msg("A side is empty. Put at least one character on each."))
    return [first, second]


def _side(bench: Bench, form: FormData, side: int) -> list[Character]:
    return [
        each
        for each in bench.characters
        for _ in range(
            validated(_Numbers, {"copies": text_in(form, f"lab.side{side}.{each.id}") or 0}).copies
        )
    ]


def _picked(bench: Bench, form: FormData, name: str) -> Character:
    for character in bench.characters:
        if character.id == text_in(form, name):
            return character
    raise InputError(msg("A duel needs two characters who are still there. Reload the page and choose them."))
