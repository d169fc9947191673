"""Applies what effects do as rounds and minutes pass, and ends the conditions that run out."""

from collections.abc import Iterable

from slagbord.core.actions.run import Run
from slagbord.core.effects import conditions
from slagbord.core.effects.model import HOUR as EACH_HOUR
from slagbord.core.effects.model import TURN_START
from slagbord.core.state.clock import HOUR
from slagbord.vern.narration.harm import EffectsFelt
from slagbord.vern.rules.effects import Moment, effects_on, given_by, modifiers_of
from slagbord.vern.sheet.character import VernCharacter
from slagbord.vern.tabletop.procedures.harm import change_hp, give_conditions
from slagbord.vern.tabletop.procedures.turns import by_name
from slagbord.vern.tabletop.state.fight import VernWorld
from slagbord.vern.tabletop.state.scene import fighter_in


def start_round(world: VernWorld, run: Run, fighters: Iterable[VernCharacter]) -> None:
    for sheet in fighters:
        if not sheet.out:
            _feel(world, run, sheet, TURN_START)


def end_round(run: Run, fighters: Iterable[VernCharacter]) -> None:
    for sheet in fighters:
        conditions.count_round(sheet)
        run.emit(*conditions.end_counted(sheet))


def end_rounds(run: Run, sheets: Iterable[VernCharacter]) -> None:
    """End all that is counted in rounds, which pass only in a fight."""
    for sheet in sheets:
        run.emit(*conditions.end_those(sheet, lambda term: term.rounds is not None))


def pass_minutes(world: VernWorld, run: Run, start: int, minutes: int) -> None:
    """Let time pass for everyone, from the clock's minute `start`. `hour` effects come on each full hour."""
    end = start + minutes
    for sheet in by_name(world.characters.values()):
        now = start
        while now < end:
            step = min(end, now - now % HOUR + HOUR) - now
            conditions.count_minutes(sheet, step - 1)
            run.emit(*conditions.end_counted(sheet))
            # A condition still holds in its last minute.
            conditions.count_minutes(sheet, 1)
            now += step
            felt = now % HOUR == 0 and _feel(world, run, sheet, EACH_HOUR)
            run.emit(*(ended := conditions.end_counted(sheet)))
            if now % HOUR == 0 and not (felt or ended or any(each.minutes for each in sheet.condition_terms)):
                break


def _feel(world: VernWorld, run: Run, sheet: VernCharacter, moment: str) -> bool:
    """Apply a moment's harm, healing and conditions, and tell whether the sheet changed."""
    if not (effects := effects_on(world.rules, fighter_in(world, sheet), Moment((moment,)))):
        return False
    before, change = sheet.model_dump(), effects.total("healing") - effects.total("damage")
    if min(sheet.max_hp, max(0, sheet.hp + change)) != sheet.hp or (not change and moment == TURN_START):
        run.emit(EffectsFelt(sheet.name, modifiers_of(effects, "damage"), modifiers_of(effects, "healing")))
    change_hp(run, sheet, change)
    give_conditions(world.rules, run, sheet, given_by(effects))
    return sheet.model_dump() != before
