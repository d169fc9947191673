"""Words what a page asks before a check is rolled. No option holds a secret."""

from collections.abc import Iterable, Mapping

from slagbord.core.rules.tables import Row
from slagbord.core.state.clock import duration
from slagbord.core.state.unknowns import BLANK, DIFFICULTY, Unknowns
from slagbord.messages import Message, msg, sentences
from slagbord.omen.rules.check import CheckPlan
from slagbord.omen.rules.tables import OmenRules
from slagbord.omen.sheet.character import OmenCharacter, OmenWorld, by_name

# In these tables the row that adds nothing is an extreme, and not the usual case.
_JUDGED = frozenset({"difficulty", "exposure", "leverage", "knowledge"})


def titles(rows: Mapping[str, Row]) -> dict[str, Message]:
    return {key: row.title for key, row in rows.items()}


def difficulties(rules: OmenRules) -> Mapping[str, Row]:
    return rules.tables.modifiers[DIFFICULTY].rows


def ask_for_row(unknowns: Unknowns, rules: OmenRules, name: str, table_id: str) -> None:
    table = rules.tables.modifiers[table_id]
    if name == DIFFICULTY:
        unknowns.difficulty(titles(table.rows))
    else:
        prompt = msg("{label}: which applies?", label=table.label)
        unknowns.pick(name, prompt, titles(table.rows), "game-master")


def ask_for_tables(unknowns: Unknowns, rules: OmenRules, plan: CheckPlan) -> None:
    """Ask the game master for each table that is blank, unless its usual row adds nothing."""
    for name, table_id in plan.row(rules).modifiers.items():
        judged = table_id in _JUDGED or all(
            row.resistance for row in rules.tables.modifiers[table_id].rows.values()
        )
        if judged and plan.rows.get(name) is None:
            ask_for_row(unknowns, rules, name, table_id)


def ask_for_target(unknowns: Unknowns, prompt: Message, candidates: Iterable[OmenCharacter]) -> None:
    options = {each.id: msg("{name}", name=each.name) for each in candidates if not each.hidden}
    unknowns.pick("target", prompt, {**options, BLANK: msg("None of these")})


def others_standing(world: OmenWorld, actor: OmenCharacter) -> list[OmenCharacter]:
    """List everyone else who is not down. Sides may be secret, so NPCs come first for a player character."""
    others = (each for each in by_name(world) if each is not actor and not each.is_down(world.rules))
    return sorted(others, key=lambda each: each.is_pc == actor.is_pc)


def clock_warning(world: OmenWorld, minutes: int) -> Message:
    """Tell the game master what it means to let this much time pass."""
    passing = msg("It moves everyone's clock by {time}.", time=duration(minutes))
    bleeding = (each.name for each in by_name(world) if each.bleeding)
    return sentences([passing, *(msg("{name} bleeds meanwhile.", name=name) for name in bleeding)])
