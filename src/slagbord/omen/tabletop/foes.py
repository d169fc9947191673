"""Defines OMEN's templates, and brings foes into a fight."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from slagbord.core.actions.inputs import Ask
from slagbord.core.actions.run import Run
from slagbord.core.state.documents import MAX_HEALTH, Fact
from slagbord.core.state.foes import Foes, Team
from slagbord.core.state.templates import Definition, Like
from slagbord.core.state.world import Body
from slagbord.messages import msg, verbatim
from slagbord.omen.rules.tables import OmenRules, OmenTables
from slagbord.omen.sheet.character import OmenCharacter, OmenWorld
from slagbord.omen.tabletop.fights.roster import JoinFight, StartFight, shuffled
from slagbord.omen.tabletop.scenes import SetScene
from slagbord.omen.tabletop.sheet_forms import STATE_OF_PLAY
from slagbord.omen.tabletop.state.fight import FightState


class DefineMonster(Definition):
    """Defines a template. `like` starts it from a character, such as an imported sheet."""

    id = "define-monster"
    title = msg("Define a monster")
    like: Like = None
    health: Annotated[int | None, Ask(msg("Hälsa")), Field(ge=1, le=MAX_HEALTH)] = None
    combat: Annotated[int | None, Ask(verbatim("Kamp"))] = None
    agility: Annotated[int | None, Ask(verbatim("Smidighet"))] = None
    armour: Annotated[int | None, Ask(msg("Rustningsvärde")), Field(ge=0)] = None
    weapon: Annotated[tuple[str, ...], Ask(msg("Weapons, such as Svärd +3"))] = ()

    def play(self, world: OmenWorld, run: Run) -> None:
        typed = {"weapons" if key == "weapon" else key: value for key, value in self._typed().items()}
        self._keep(world, run, OmenCharacter.from_sheet(self._sheet(world, self.like) | typed, world.rules))


class OmenFoes(Foes[OmenTables, OmenCharacter]):
    scene = SetScene
    scenery = ("light", "terrain", "ground", "distance", "wind", "fire")
    surprise = "surprised"

    def unharmed(self, character: OmenCharacter) -> Body:
        of_play = {*STATE_OF_PLAY, "conditions", "condition_terms"} - {"count"}
        return character.model_dump(mode="json", exclude=of_play)

    def figures(self, template: OmenCharacter, rules: OmenRules) -> list[Fact]:
        found = [
            Fact(msg("Hälsa"), template.health),
            *(Fact(rules.tables.attributes[key].title, template.score(key)) for key in ("combat", "agility")),
            Fact(msg("Armour"), template.armour_value(rules)),
        ]
        if template.count > 1:
            found.append(Fact(msg("Antal"), template.count))
        return [*found, Fact(msg("Weapons"), tuple(each.described(rules) for each in template.weapons))]

    def can_fight(self, character: OmenCharacter, rules: OmenRules) -> bool:
        return not character.is_down(rules)

    def fighting(self, world: OmenWorld) -> bool:
        return bool(world.get(FightState).order)

    def join(self, world: OmenWorld, run: Run, character: OmenCharacter) -> None:
        JoinFight(actor=character.id).play(world, run)

    def begin(
        self, world: OmenWorld, run: Run, fighters: Sequence[OmenCharacter], first: Team | None
    ) -> None:
        lineup = shuffled(run, list(fighters))
        if first:
            lineup.sort(key=lambda each: each.is_friendly != (first == "party"))
        StartFight(order=tuple(each.id for each in lineup)).play(world, run)
