"""Damage, healing and rest, as the game master hands them out."""

from typing import Annotated

from pydantic import Field

from slagbord.core.actions.inputs import Ask
from slagbord.core.actions.run import Run
from slagbord.core.state.documents import MAX_HEALTH
from slagbord.messages import Message, msg
from slagbord.vern.narration import recovery as events
from slagbord.vern.rules.tables import MAX_NUMBER
from slagbord.vern.tabletop.command import VernCommand
from slagbord.vern.tabletop.procedures import passing_time, rounds, turns
from slagbord.vern.tabletop.procedures.harm import change_courage, change_hp, steady
from slagbord.vern.tabletop.state.fight import FightState, VernWorld

Points = Annotated[int, Ask(msg("Amount")), Field(ge=0, le=MAX_HEALTH)]
OfCourage = Annotated[bool, Ask(msg("Of Pågangsmot, not HP"))]


class Damage(VernCommand):
    id = "damage"
    title = msg("Deal damage")
    aliases = ("skade",)
    actor: Annotated[str, Ask(msg("Who is hurt"), character=True)]
    amount: Points
    less_vern: Annotated[bool, Ask(msg("Subtract Vern first"))] = False
    courage: OfCourage = False

    def headline(self, world: VernWorld) -> Message:
        action = msg("Lose Pågangsmot") if self.courage else self.title
        return msg("{actor}: {action}", actor=world.characters[self.actor].name, action=action)

    def play(self, world: VernWorld, run: Run) -> None:
        sheet = world.characters[self.actor]
        points = max(0, self.amount - (sheet.worn(world.rules).vern if self.less_vern else 0))
        if self.courage:
            run.emit(events.CourageTaken(sheet.name, min(points, sheet.courage)))
            change_courage(world.rules, run, sheet, -points)
        else:
            run.emit(events.DamageGiven(sheet.name, points))
            change_hp(run, sheet, -points)
        run.data.update(damage=points, hp=sheet.hp, courage=sheet.courage)


class Heal(VernCommand):
    id = "heal"
    title = msg("Heal")
    aliases = ("helbred",)
    actor: Annotated[str, Ask(msg("Who is healed"), character=True)]
    amount: Points
    courage: OfCourage = False

    def play(self, world: VernWorld, run: Run) -> None:
        sheet = world.characters[self.actor]
        if self.courage:
            run.emit(events.CourageGiven(sheet.name, min(self.amount, sheet.max_courage - sheet.courage)))
            change_courage(world.rules, run, sheet, self.amount)
        else:
            run.emit(events.HealingGiven(sheet.name, min(self.amount, sheet.max_hp - sheet.hp)))
            change_hp(run, sheet, self.amount)
        run.data.update(hp=sheet.hp, courage=sheet.courage)


class Rest(VernCommand):
    """Restores HP and Pågangsmot. With no actor, the whole party rests."""

    id = "rest"
    title = msg("Rest")
    aliases = ("hvil",)
    actor: Annotated[str | None, Ask(msg("Who rests, if not the whole party"), character=True)] = None
    hp: Annotated[int | None, Ask(msg("HP regained, if not all")), Field(ge=0, le=MAX_HEALTH)] = None
    courage: Annotated[
        int | None, Ask(msg("Pågangsmot regained, if not all")), Field(ge=0, le=MAX_NUMBER)
    ] = None

    def play(self, world: VernWorld, run: Run) -> None:
        party = [each for each in world.characters.values() if each.is_pc or each.ally]
        if not (self.actor or party):
            run.emit(events.NobodyRested())
        for sheet in [world.characters[self.actor]] if self.actor else turns.by_name(party):
            fighting = sheet.id in world.get(FightState).fighters
            self.require(not fighting, msg("{name} is in a fight. End it first.", name=sheet.name), "actor")
            run.emit(events.Rested(sheet.name))
            rounds.drop_spells(world, run, [sheet])
            change_hp(run, sheet, self._own("hp", sheet.max_hp))
            change_courage(world.rules, run, sheet, self._own("courage", sheet.max_courage))
            steady(world.rules, run, sheet)
            passing_time.end_rounds(run, [sheet])
