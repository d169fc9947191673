"""From the lab's forms to work that another process can do."""

from collections.abc import Callable
from functools import partial
from typing import Annotated, Any

from pydantic import Field
from starlette.datastructures import FormData

from slagbord import balance
from slagbord.core.model import Model, validated
from slagbord.core.state.documents import Character, Whole
from slagbord.errors import InputError
from slagbord.messages import Message, msg
from slagbord.web.forms import rulings_in, text_in, values_in
from slagbord.web.lab.bench import CAMPAIGN, KINDS, TACTIC, Bench
from slagbord.web.server_state import ServerState

Work = Callable[..., Any]

_DANGER_FIGHTS = 20_000
_MOST_COPIES = 10


class _Numbers(Model):
    fights: Whole = balance.DEFAULT_FIGHTS
    seed: Whole | None = None
    copies: Annotated[Whole, Field(ge=0, le=_MOST_COPIES)] = 0


def order_in(server_state: ServerState, form: FormData) -> tuple[Message, Work]:
    """Read a form into a title and the work to do.

    The characters are copied into the work, so the campaign can move on meanwhile.
    """
    kind, source = text_in(form, "lab.kind"), text_in(form, "lab.game")
    if server_state.campaign is None and (kind == "danger" or source == CAMPAIGN):
        raise server_state.why_closed()
    if kind == "danger":
        bench = Bench.of(server_state, CAMPAIGN, "fight", "")
        party = [each for each in bench.characters if each.is_pc]
        title, work = (
            msg("The danger of the fight"),
            _fight(party, _side(bench, form, 2), fights=_DANGER_FIGHTS),
        )
    else:
        bench = Bench.of(server_state, source, kind, text_in(form, "lab.subject"))
        title, work = KINDS[kind].title, _work(bench, form)
    tactics = {name.removeprefix(TACTIC): text_in(form, name) for name in form if name.startswith(TACTIC)}
    rules = bench.rules.with_rulings(rulings_in(form))
    return title, partial(work, game=bench.game.id, rules=rules, tactics=tactics)


def _work(bench: Bench, form: FormData) -> Work:
    comparing = bench.kind == "compare"
    values = text_in(form, "lab.values")
    sweep: dict[str, Any] = {"sweep": f"{text_in(form, 'lab.vary')}={values}"} if comparing else {}
    work: Work
    match bench.question:
        case "duel":
            work = balance.compare_duel if comparing else balance.duel
            return partial(
                work, _picked(bench, form, "lab.first"), _picked(bench, form, "lab.second"), **sweep
            )
        case "tournament":
            work = balance.compare_tournament if comparing else balance.tournament
            if text_in(form, "lab.builds") != "characters":
                return partial(work, **sweep)
            if len(bench.characters) < 2:
                raise InputError(msg("A tournament needs two characters or more. Use the standard builds."))
            return partial(work, *bench.characters, **sweep)
        case "fight":
            numbers = _numbers(
                fights=text_in(form, "lab.fights").replace(" ", ""), seed=text_in(form, "lab.seed")
            )
            return _fight(
                _side(bench, form, 1), _side(bench, form, 2), fights=numbers.fights, seed=numbers.seed
            )
        case "audit":
            return partial(balance.audit, *filter(None, [text_in(form, "lab.topic")]))
    return partial(
        balance.compare_check, bench.question, values_in(form, bench.prompts), sweep=sweep["sweep"]
    )


def _fight(first: list[Character], second: list[Character], fights: int, seed: int | None = None) -> Work:
    if not (first and second):
        raise InputError(msg("A side is empty. Put at least one character on each."))
    return partial(balance.fight, first, second, fights=fights, seed=seed)


def _numbers(**typed: str) -> _Numbers:
    return validated(_Numbers, {name: text for name, text in typed.items() if text})


def _side(bench: Bench, form: FormData, side: int) -> list[Character]:
    return [
        each
        for each in bench.characters
        for _ in range(_numbers(copies=text_in(form, f"lab.side{side}.{each.id}")).copies)
    ]


def _picked(bench: Bench, form: FormData, name: str) -> Character:
    for character in bench.characters:
        if character.id == text_in(form, name):
            return character
    raise InputError(msg("A duel needs two characters who are still there. Reload the page and choose them."))
