"""Says what best play in OMEN may choose among, and words its actions and the moments that it chooses in."""

from collections.abc import Iterator

from slagbord.messages import Message, msg
from slagbord.omen.lab.states import State
from slagbord.omen.lab.tactics import CLOSE, RANGE
from slagbord.omen.rules.tables import OmenRules
from slagbord.omen.sheet.items import MELEE_WEAPON, RANGED_WEAPON
from slagbord.omen.tabletop.checks.matchups import defence_value
from slagbord.omen.tabletop.state.fight import COUNTER, is_reach, own_actions


def worth_trying(rules: OmenRules, state: State) -> list[str]:
    """List its actions, without a defence that adds nothing."""
    sheet, tables = state.script.table.sheet(state.body.front.sheet), rules.tables
    idle = {
        key
        for key, row in tables.defences.items()
        if key != "guard"
        and not (tables.fight_actions[key].gives or (row.prone and "prone" not in state.script.table.labels))
        and all(defence_value(sheet, rules, [key], against) == 0 for against in row.against)
    }
    return [each for each in _actions(rules, state) if each not in idle]


def title_of(rules: OmenRules, wish: str) -> Message | None:
    row = rules.tables.fight_actions.get("move" if wish in (CLOSE, RANGE) else wish)
    return row.title if row else None


def titles(rules: OmenRules, state: State) -> list[Message]:
    return list(dict.fromkeys(filter(None, (title_of(rules, each) for each in _actions(rules, state)))))


def circumstances(rules: OmenRules, state: State, other: State) -> Iterator[Message]:
    """List what holds as a fighter chooses."""
    tables, own, theirs = rules.tables, state.body.front, other.body.front
    sheet, enemy = state.script.table.sheet(own.sheet), other.script.table.sheet(theirs.sheet)
    facts = (
        (not theirs.defences, msg("the enemy has no defence")),
        (theirs.defences, msg("the enemy has a defence")),
        (dict(state.body.turn).get("aim"), msg("you have a Manöver or Sikta to use")),
        (state.body.free_attacks, msg("you have a free attack")),
        (own.wounded, msg("you are Skadad")),
        (theirs.wounded, msg("the enemy is Skadad")),
        (not sheet.ready(tables, MELEE_WEAPON), msg("you have no melee weapon")),
        (not enemy.ready(tables, MELEE_WEAPON), msg("the enemy has no melee weapon")),
    )
    yield from (text for holds, text in facts if holds)
    for defence in theirs.defences:
        yield msg("the enemy has {what}", what=tables.fight_actions[defence].title)
    yield from (msg("you are {condition}", condition=each) for each in sheet.conditions)
    yield from (msg("the enemy is {condition}", condition=each) for each in enemy.conditions)
    if state.at is not None and other.at is not None:
        near = is_reach(rules, abs(state.at + other.at))
        yield msg("the enemy is within reach") if near else msg("the enemy is out of reach")


def _actions(rules: OmenRules, state: State) -> list[str]:
    sheet, placed = state.script.table.sheet(state.body.front.sheet), state.at is not None
    bow = ["shoot", "load", "aim", RANGE] if placed and sheet.ready(rules.tables, RANGED_WEAPON) else []
    defences = [*rules.tables.defences, COUNTER]
    return ["attack", *bow, *[CLOSE] * placed, *defences, "manoeuvre", "throw", *own_actions(rules)]
