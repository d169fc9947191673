"""Defining monsters and spells, and bringing them into play."""

from collections.abc import Collection, Iterator
from itertools import count
from typing import Annotated

from pydantic import Field

from slagbord.core.actions.inputs import Ask
from slagbord.core.actions.run import Run, Secrecy
from slagbord.core.rules.tables import folded
from slagbord.core.state.commands import Actor
from slagbord.core.state.documents import MAX_HEALTH, Name
from slagbord.errors import RuleError, unknown
from slagbord.messages import msg
from slagbord.vern.rolls.trials import MAX_TIER
from slagbord.vern.rules.tables import MAX_NUMBER
from slagbord.vern.sheet.character import VernCharacter
from slagbord.vern.sheet.spells import KnownSpell, named
from slagbord.vern.tabletop.command import Names, VernCommand
from slagbord.vern.tabletop.procedures import rounds, turns
from slagbord.vern.tabletop.state.fight import FightState, VernWorld
from slagbord.vern.tabletop.state.library import Library

MAX_AT_ONCE = 100

Difficulty = Annotated[int | None, Field(ge=1, le=MAX_NUMBER)]
_SHEET_KEYS = {"hp": "max_hp", "weapon": "weapons", "spell": "spells"}


class _Preparation(VernCommand):
    def secrecy(self, world: VernWorld) -> Secrecy:
        return super().secrecy(world) if self.hide else "secret"


class DefineMonster(_Preparation):
    """A template. `like` starts it from a character, such as an imported sheet."""

    id = "define-monster"
    title = msg("Define a monster")
    name: Annotated[Name, Ask(msg("Name"))]
    like: Annotated[str | None, Ask(msg("Start from this character"), character=True, rare=True)] = None
    hp: Annotated[int | None, Ask(msg("HP")), Field(ge=1, le=MAX_HEALTH)] = None
    vern: Annotated[int | None, Ask(msg("Natural Vern")), Field(ge=0, le=MAX_NUMBER)] = None
    damage_die: Annotated[str | None, Ask(msg("Die of its natural attack"))] = None
    hit_difficulty: Annotated[Difficulty, Ask(msg("VG to hit"))] = None
    dodge_difficulty: Annotated[Difficulty, Ask(msg("VG to dodge"))] = None
    weapon: Annotated[Names, Ask(msg("Weapons"))] = ()
    armour: Annotated[str | None, Ask(msg("Armour"), table="armours")] = None
    spell: Annotated[Names, Ask(msg("Spells"), rare=True)] = ()

    def play(self, world: VernWorld, run: Run) -> None:
        values = {"kind": "monster"}
        if self.like:
            values = world.characters[self.like].model_dump(
                mode="json", exclude={"id", "damage_taken", "hidden"}
            )
        typed = {key: value for key, value in self.given().items() if key not in ("like", "hide", "override")}
        values |= {_SHEET_KEYS.get(key, key): value for key, value in typed.items()}
        world.get(Library).keep(VernCharacter.from_sheet(values, world.rules))
        run.say("change", msg("{name} is defined.", name=self.name))


class Spawn(VernCommand):
    """Several are numbered. During a fight they join it, unless they are hidden."""

    id = "spawn"
    title = msg("Add monsters")
    template: Annotated[str, Ask(msg("Template"))]
    count: Annotated[int, Ask(msg("How many")), Field(ge=1, le=MAX_AT_ONCE)] = 1
    hidden: Annotated[bool, Ask(msg("The players do not know of them"))] = False

    def play(self, world: VernWorld, run: Run) -> None:
        templates = world.get(Library).monsters
        found = next((each for each in templates if folded(each.name) == folded(self.template)), None)
        if found is None:
            raise unknown(msg("Template"), self.template, [each.name for each in templates], "template")
        # A gap in the numbers would give hidden ones away, so those yield their names instead.
        taken = {folded(each.name) for each in world.characters.values() if self.hidden or not each.hidden}
        numbered = _numbered(found.name, taken)
        alone = self.count == 1 and not taken & {folded(found.name), folded(f"{found.name} 1")}
        names = [found.name] if alone else [next(numbered) for _ in range(self.count)]
        _free_names(world, run, found.name, names)
        for name in names:
            # An id is made from the name, and a hidden one must not use up that of a later namesake.
            seed = f"{name} (hidden)" if self.hidden else name
            sheet = world.add(found.model_copy(deep=True, update={"name": seed, "hidden": self.hidden}))
            sheet.name = name
            run.say("change", msg("{name} is in the campaign.", name=name))
            if world.get(FightState).round and not self.hidden:
                rounds.enter(world, sheet, rounds.usual_side(sheet))
        run.data["added"] = list(names)
        if self.hidden:
            run.secrecy = "secret"


def _numbered(stem: str, taken: Collection[str]) -> Iterator[str]:
    return (name for number in count(1) if folded(name := f"{stem[:76]} {number}") not in taken)


def _free_names(world: VernWorld, run: Run, stem: str, names: list[str]) -> None:
    wanted = set(map(folded, names))
    spare = _numbered(stem, wanted | {folded(each.name) for each in world.characters.values()})
    for each in turns.by_name(world.characters.values()):
        if folded(each.name) in wanted:
            before, each.name = each.name, next(spare)
            text = msg("{key}: {before} → {after}", key=msg("Hidden"), before=before, after=each.name)
            run.say("change", text, audience="secret")


class DefineSpell(_Preparation):
    id = "define-spell"
    title = msg("Define a spell")
    name: Annotated[Name, Ask(msg("Name"))]
    tier: Annotated[int, Ask(msg("Trinn")), Field(ge=1, le=MAX_TIER)] = 1
    time: Annotated[str, Ask(msg("Casting time: now (NÅ), immediate (Straks) or round (1 Runde)"))] = (
        "immediate"
    )
    effect: Annotated[str | None, Ask(msg("What it does"))] = None
    damage: Annotated[str | None, Ask(msg("Damage dice, such as 2d6"))] = None
    healing: Annotated[str | None, Ask(msg("Healing dice"))] = None
    ignores_vern: Annotated[bool, Ask(msg("Vern does not apply"))] = False

    def play(self, world: VernWorld, run: Run) -> None:
        world.get(Library).keep(KnownSpell.read(self.model_dump(include=set(KnownSpell.model_fields))))
        run.say("change", msg("{name} is defined.", name=self.name))


class Learn(VernCommand):
    id = "learn"
    title = msg("Learn a spell")
    aliases = ("lær",)
    actor: Actor
    spell: Annotated[str, Ask(msg("Spell"))]

    def play(self, world: VernWorld, run: Run) -> None:
        sheet, defined = world.characters[self.actor], world.get(Library).spells
        if (spell := named(defined, self.spell)) is None:
            raise unknown(msg("Spell"), self.spell, [each.name for each in defined], "spell")
        if named(sheet.spells, spell.name):
            raise RuleError(msg("{name} already knows {spell}.", name=sheet.name, spell=spell.name), "spell")
        sheet.spells.append(KnownSpell(name=spell.name))
        run.say(
            "change", msg("{name} knows {spell}.", name=sheet.name, spell=spell.name), audience=sheet.audience
        )
