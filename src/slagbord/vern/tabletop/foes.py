"""Brings Vern's foes into a fight."""

from collections.abc import Sequence

from slagbord.core.actions.run import Run
from slagbord.core.state.documents import Fact
from slagbord.core.state.foes import Foes, Team
from slagbord.core.state.world import Body
from slagbord.messages import Message, msg
from slagbord.vern.rules.tables import VernRules, VernTables
from slagbord.vern.sheet.character import VernCharacter
from slagbord.vern.sheet.spells import KnownSpell
from slagbord.vern.tabletop.fights.roster import RollInitiative, StartFight
from slagbord.vern.tabletop.procedures import rounds
from slagbord.vern.tabletop.scene import SetScene
from slagbord.vern.tabletop.state.fight import FightState, VernWorld
from slagbord.vern.tabletop.state.library import library_in

_SIDES: dict[Team | None, str] = {"party": "players", "foes": "game-master"}


class VernFoes(Foes[VernTables, VernCharacter]):
    scene = SetScene
    scenery = ("light", "terrain")

    def definitions(self, world: VernWorld) -> dict[str, tuple[Message, Sequence[KnownSpell]]]:
        return {"spells": (msg("Spells"), library_in(world).spells)}

    def named_on(self, template: VernCharacter, kind: str) -> Sequence[KnownSpell]:
        return template.spells

    def unharmed(self, character: VernCharacter) -> Body:
        ending = {
            each.name for each in character.condition_terms if each.rounds or each.minutes or each.scene
        }
        lasting = {
            "conditions": [each for each in character.conditions if each not in ending],
            "condition_terms": [each for each in character.condition_terms if each.name not in ending],
        }
        return character.model_copy(update=lasting).model_dump(mode="json", exclude={"damage_taken"})

    def figures(self, template: VernCharacter, rules: VernRules) -> list[Fact]:
        weapons = (item.new(rules) for item in template.weapons)
        return [
            Fact(msg("HP"), template.max_hp),
            Fact(msg("Vern"), template.worn(rules).vern),
            Fact(msg("VG to hit"), template.hit_difficulty),
            Fact(msg("VG to dodge"), template.dodge_difficulty),
            Fact(msg("Weapons"), tuple(f"{each.name} {each.dice_text(each.die)}" for each in weapons)),
            Fact(msg("Spells"), tuple(each.name for each in template.spells)),
        ]

    def can_fight(self, character: VernCharacter, rules: VernRules) -> bool:
        return not character.out

    def fighting(self, world: VernWorld) -> bool:
        return bool(world.get(FightState).round)

    def join(self, world: VernWorld, run: Run, character: VernCharacter) -> None:
        rounds.enter(world, character, rounds.usual_side(character))

    def begin(
        self, world: VernWorld, run: Run, fighters: Sequence[VernCharacter], first: Team | None
    ) -> None:
        players = tuple(each.id for each in fighters if each.is_friendly)
        opponents = tuple(each.id for each in fighters if not each.is_friendly)
        StartFight(players=players, opponents=opponents).play(world, run)
        RollInitiative(winner=_SIDES.get(first)).play(world, run)
