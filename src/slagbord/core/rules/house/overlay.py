"""House rules: a TOML text with a section for each game, laid over that game's printed tables."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any, Generic, Protocol

from pydantic import ValidationError

from slagbord.core.faults import faults_in, noting, together
from slagbord.core.model import input_errors
from slagbord.core.rules.house.merging import Merge
from slagbord.core.rules.house.mistakes import settled
from slagbord.core.rules.house.removal import with_removed_rows, without
from slagbord.core.rules.rulings import Prose, Rules, T
from slagbord.core.rules.tables import Row, find, lookup
from slagbord.core.toml_text import parsed_toml
from slagbord.errors import InputError, LimitError, SlagbordError, quoted, unknown
from slagbord.messages import msg

MAX_CHARACTERS = 40_000
_MOST_KEPT = 32

TAKEN_COMMANDS = frozenset(
    "roll note condition coins import edit remove set-ruling set-house-rules duel fight tournament".split()  # noqa: SIM905
)
"""The names that format 1 keeps from a group's actions. It never grows: a later command gives way instead."""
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
    needed: frozenset[str] = frozenset()
    """The paths of further printed rows, or whole tables of them, that cannot be removed."""
    younger: frozenset[str] = frozenset()
    """The paths of printed rows that format 1 lacked. A group's own row may have the name of one."""
    check: Callable[[T], None] = lambda tables: None
    """Refuses changed tables that the procedures cannot work with."""
    respelt: Callable[[dict[str, Any]], dict[str, Any]] = lambda section: section
    """Rewrites a section's older or shorter spellings as the tables have them."""


class PrintedRules(Protocol[T]):
    """The part of a game that house rules are laid over."""

    @property
    def id(self) -> str: ...
    @property
    def rules(self) -> Callable[[], Rules[T]]: ...
    @property
    def house_limits(self) -> HouseRuleLimits[T]: ...
    def book_sections(self, rules: Rules[T]) -> Mapping[str, Row]: ...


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
    """Return the game's rules with its section of `text`, if there is one. Each text is merged only once.

    The error tells of all mistakes in the section, and `faults_in` lists them.
    """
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
        raise together(faults_in(found))
    return found.fresh()


def usable_rules(game: PrintedRules[T], text: str) -> tuple[Rules[T], SlagbordError | None]:
    """Return the rules under stored house rules, and any fault.

    The printed rules stand in for those that no longer validate.
    """
    try:
        return rules_under(game, text), None
    except SlagbordError as fault:
        return game.rules(), fault


def with_values(game: PrintedRules[T], rules: Rules[T], values: Mapping[tuple[str, ...], object]) -> Rules[T]:
    """Return `rules` with other values at some keys, which are checked as those of a file are."""
    section: dict[str, Any] = {}
    for (*steps, last), value in values.items():
        table = section
        for step in steps:
            table[step] = _table(table.get(step, {}), step)
            table = table[step]
        table[last] = value
    removed: list[str] = []

    def finished(merge: Merge) -> T:
        merge.removed += removed
        return _finished(game, merge)

    whole = with_removed_rows(rules.tables, removed)
    return Rules(settled(whole, game.house_limits.respelt(section), finished), rules.chosen)


def _laid_over(game: PrintedRules[T], sections: Mapping[str, Any]) -> Rules[T]:
    printed = game.rules()
    model = type(printed.tables)
    strays = [
        unknown(msg("Key"), key, [f"{game.id}.{key}" if key in model.model_fields else game.id])
        for key in sections
        if key != game.id
        and (key in model.model_fields or get_close_matches(key.casefold(), [game.id], cutoff=0.7))
    ]
    faults: list[SlagbordError] = []
    chosen: dict[str, str] = {}
    tables = printed.tables
    with noting(faults):
        section = _table(sections.get(game.id, {}), "")
        rulings = section.pop("rulings", {})
        if section:
            with noting(faults):
                limits = game.house_limits
                tables = settled(
                    tables, limits.respelt(section), lambda merge: _finished(game, merge), limits.younger
                )
        for name, option in _table(rulings, "rulings").items():
            with noting(faults):
                chosen.update([_choice(printed, name, option)])
    if strays or faults:
        raise together([*strays, *(_with_key(game.id, fault) for fault in faults)])
    return Rules(tables, chosen)


def _finished(game: PrintedRules[T], merge: Merge) -> T:
    """Validate merged values, take out the removed rows, and apply the game's own limits."""
    printed, limits = game.rules().tables, game.house_limits
    added = [
        InputError(
            msg(
                "Rows of this table can be changed, but none added. {fix}",
                fix=unknown(msg("Row"), key, getattr(printed, name)).message,
            ),
            f"{name}.{key}",
        )
        for name in sorted(limits.closed)
        for key in sorted(merge.values[name].keys() - getattr(printed, name).keys())
    ]
    if added:
        raise together(added)
    try:
        tables = type(printed).model_validate(merge.values)
    except ValidationError as failure:
        raise together(input_errors(failure, type(printed))) from None
    if merge.removed:
        tables = without(tables, merge.removed, printed, limits.closed | limits.needed)
    limits.check(tables)
    if tables.book:
        _check_prose(tables.book, game.book_sections(Rules(tables)))
    return tables


def _check_prose(book: Mapping[str, Prose], sections: Mapping[str, Row]) -> None:
    for key, prose in book.items():
        if prose.title is None and lookup(sections, key) is None:
            refusal = msg(
                "{cause} To add it as a new row, also give: {keys}.",
                cause=unknown(msg("Section"), key, sections).message,
                keys="title",
            )
            raise InputError(refusal, f"book.{key}")
        if prose.after:
            find(sections, prose.after, msg("Section"), f"book.{key}.after")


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


def _with_key(section: str, error: SlagbordError) -> SlagbordError:
    """Begin an error with its whole key."""
    key = f"{section}.{error.field}" if error.field else section
    if error.field and str(error).startswith(f"{error.field}:"):
        told = msg("{section}.{message}", section=section, message=error.message)
    else:
        told = msg("{key}: {message}", key=key, message=error.message)
    return type(error)(told, key)
