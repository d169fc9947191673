"""Words what the lab assumed about a fighter, and the moments in which best play chooses."""

from collections.abc import Iterator

from slagbord.core.effects.conditions import bearer_of
from slagbord.core.effects.model import HOUR
from slagbord.core.effects.wording import left_out_of_fights
from slagbord.messages import Message, msg
from slagbord.vern.lab.bearing import guards
from slagbord.vern.lab.scripts import is_opening
from slagbord.vern.lab.states import State, gap_between
from slagbord.vern.lab.tactics import BEST
from slagbord.vern.rules.distances import REACH
from slagbord.vern.rules.gear import trait_effects
from slagbord.vern.sheet.character import VernCharacter
from slagbord.vern.sheet.grip import is_shield


def assumptions(sheet: VernCharacter, state: State) -> Iterator[Message]:
    script = state.kit.script
    rules, cast = script.table.rules, script.spells(sheet)
    if script.turn == BEST:
        yield msg(
            "Best play counts a draw or a stalemate as half a win. It knows the enemy's numbers and script, "
            "and makes none of the group's own checks. If both play their best, the winner of initiative "
            "declares first."
        )
    elif opening := next((each for each in cast if is_opening(rules, each)), None):
        yield msg("{spell} is cast first, until it has landed once.", spell=opening.name)
    if unused := tuple(each.name for each in sheet.spells if each not in cast):
        yield msg("These tactics never cast: {spells}.", spells=unused)
    talents = list(sheet.talent_rows(rules))
    yield from left_out_of_fights(sheet.name, bearer_of(sheet, rules).carrying(talents))
    counted = [row.name for row in talents if any(each.on != HOUR for each in row.effects)]
    for spell in cast:
        given = [rules.tables.conditions[each.id].name for each in spell.given(rules)]
        counted += [spell.name, *given] if given else []
    if counted:
        yield msg("Counted for {name}: {rules}.", name=sheet.name, rules=tuple(dict.fromkeys(counted)))
    if state.at is not None:
        yield msg("An attacker moves until its weapon reaches, or is within its Rekkevidde. Nobody retreats.")
    if state.health:
        yield msg("{name} counts as the weakest target, and heals nobody else.", name=sheet.name)
    yield from _about_weapons(sheet, state)


def _about_weapons(sheet: VernCharacter, state: State) -> Iterator[Message]:
    script = state.kit.script
    rules = script.table.rules
    for item in sheet.weapons:
        weapon = item.now(rules)
        if is_shield(rules, item) and not guards(rules, weapon):
            yield msg("{shield} gives no protection. See the ruling trait-effects.", shield=weapon.name)
        if script.turn == "attack" and trait_effects(rules, weapon, "throwable"):
            yield msg("Nobody throws a weapon.")
        if state.at is None and not script.approach(weapon, False, 0, None).possible:
            yield msg("{weapon} cannot attack at this range.", weapon=weapon.name)
        if state.at is None and trait_effects(rules, weapon, "reaches"):
            yield msg("Langt adds nothing, as every fighter can reach an enemy.")


def circumstances(state: State, other: State) -> Iterator[Message]:
    """List what holds as a fighter declares, in words that can follow “While”."""
    rules = state.kit.script.table.rules
    own, theirs = state.kit.script.table.stance(state.body), other.as_target
    for item in own.sheet.weapons:
        weapon = item.now(rules)
        if item.usable(rules):
            yield msg("one has {weapon}", weapon=weapon.name)
            if not item.loaded:
                yield msg("{weapon} is not loaded", weapon=weapon.name)
        else:
            yield msg("{weapon} is broken or on the ground", weapon=weapon.name)
    for vern in range(theirs.target.fighter.armour.vern, other.kit.vern):
        yield msg("the enemy's Vern is {vern} or less", vern=vern)
    yield from (msg("one is {condition}", condition=each) for each in own.sheet.conditions)
    yield from (msg("the enemy is {condition}", condition=each) for each in theirs.sheet.conditions)
    if theirs.target.spells:
        yield msg("the enemy is casting")
    for hp in range(state.health.hp, state.health.most) if state.health else ():
        yield msg("{count} more damage would fell one", count=hp)
    if (gap := gap_between(state.at, other.at)) is not None:
        near = gap <= REACH + own.sheet.steps(rules)
        yield msg("the enemy is within one move") if near else msg("the enemy is more than one move away")
