"""House rules: a TOML text with a section for each game, laid over that game's printed tables."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any, Generic, Protocol

from slagbord.core.model import validated
from slagbord.core.rules.house.merging import merged
from slagbord.core.rules.rulings import Rules, T
from slagbord.core.rules.tables import find
from slagbord.core.toml_text import parsed_toml
from slagbord.errors import InputError, LimitError, SlagbordError, quoted, unknown
from slagbord.messages import msg

MAX_CHARACTERS = 40_000
_MOST_KEPT = 32

TAKEN_COMMANDS = frozenset(
    "roll note condition coins import edit remove set-ruling set-difficulty set-house-rules "  # noqa: SIM905
    "duel fight tournament".split()
)
"""What every game has beside its own actions, so that a new action cannot be called so."""
TAKEN_FIELDS = frozenset(
    "odds dice physical seed auto ruling rules json as_json help campaign pause lang language "  # noqa: SIM905
    "against sweep csv report all game tactic workers kind".split()
)
"""The flags that stand beside an action's own."""


@dataclass(frozen=True)
class HouseRuleLimits(Generic[T]):
    """What house rules may do to a game. It is `HOUSE_LIMITS` in the game's module `house_limits`."""

    closed: frozenset[str] = frozenset()
    """The tables whose rows can be changed but not added to, as the procedures know each row by name."""
    check: Callable[[T], None] = lambda tables: None
    """Refuses changed tables that the procedures cannot work with."""


class PrintedRules(Protocol[T]):
    """The part of a game that house rules are laid over."""

    @property
    def id(self) -> str: ...
    @property
    def rules(self) -> Callable[[], Rules[T]]: ...
    @property
    def house_limits(self) -> HouseRuleLimits[T]: ...


_kept: dict[tuple[str, str], Rules[Any] | SlagbordError] = {}


def sections_of(text: str) -> dict[str, Any]:
    if len(text) > MAX_CHARACTERS:
        raise LimitError(
            msg("House rules hold at most {limit} characters. Shorten them.", limit=MAX_CHARACTERS)
        )
    try:
        text.encode()
        return parsed_toml(text)
    except (ValueError, RecursionError) as error:
        refusal = msg(
            'This is not TOML: {cause}. Write lines as key = value, and text in "straight quotes".',
            cause=str(error)[:200],
        )
        raise InputError(refusal) from None


def rules_under(game: PrintedRules[T], text: str) -> Rules[T]:
    """Return the game's rules with its section of `text`, if there is one. Each text is merged only once."""
    if not text:
        return game.rules()
    if (found := _kept.get((game.id, text))) is None:
        try:
            found = _laid_over(game, sections_of(text))
        except SlagbordError as fault:
            found = fault
        if len(_kept) >= _MOST_KEPT:
            _kept.clear()
        _kept[game.id, text] = found
    if isinstance(found, SlagbordError):
        raise type(found)(found.message, found.field)
    return found.fresh()


def usable_rules(game: PrintedRules[T], text: str) -> tuple[Rules[T], SlagbordError | None]:
    """Return the rules under stored house rules, and any fault.

    The printed rules stand in for those that no longer validate.
    """
    try:
        return rules_under(game, text), None
    except SlagbordError as fault:
        return game.rules(), fault


def _laid_over(game: PrintedRules[T], sections: Mapping[str, Any]) -> Rules[T]:
    printed = game.rules()
    model = type(printed.tables)
    for key in sections.keys() - {game.id}:
        if key in model.model_fields or get_close_matches(key.casefold(), [game.id], cutoff=0.7):
            raise unknown(msg("Key"), key, [f"{game.id}.{key}" if key in model.model_fields else game.id])
    if game.id not in sections:
        return printed
    with _under(game.id):
        section = _table(sections[game.id], "")
        chosen = _table(section.pop("rulings", {}), "rulings")
        tables = printed.tables
        if section:
            tables = validated(model, merged(tables, section, game.house_limits.closed))
            game.house_limits.check(tables)
        return Rules(tables, dict(_choice(printed, name, option) for name, option in chosen.items()))


def _table(value: object, key: str) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise InputError(msg("Give a table of keys and values."), key)
    return dict(value)


def _choice(rules: Rules[Any], name: str, option: object) -> tuple[str, str]:
    key = f"rulings.{quoted(name)}"
    ruling = find(rules.tables.rulings, name, msg("Ruling"), key)
    try:
        return ruling.id, ruling.option(
            {True: "on", False: "off"}[option] if isinstance(option, bool) else str(option)
        )
    except InputError as fault:
        raise InputError(fault.message, key) from None


@contextmanager
def _under(section: str) -> Iterator[None]:
    """Begin any error with its whole key."""
    try:
        yield
    except SlagbordError as error:
        key = f"{section}.{error.field}" if error.field else section
        if error.field and str(error).startswith(f"{error.field}:"):
            told = msg("{section}.{message}", section=section, message=error.message)
        else:
            told = msg("{key}: {message}", key=key, message=error.message)
        raise type(error)(told, key) from None
