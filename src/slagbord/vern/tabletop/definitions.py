"""Defines monsters and spells, and teaches spells."""

from typing import Annotated

from pydantic import Field

from slagbord.core.actions.inputs import Ask
from slagbord.core.actions.run import Run
from slagbord.core.rules.pools import DiceText
from slagbord.core.rules.tables import find, folded, lookup
from slagbord.core.state.commands import Actor
from slagbord.core.state.documents import MAX_HEALTH
from slagbord.core.state.templates import Definition, Like
from slagbord.core.state.unknowns import Unknowns
from slagbord.errors import InputError, RuleError, unknown
from slagbord.messages import msg, verbatim
from slagbord.vern.narration import definitions as events
from slagbord.vern.rules.house_rows import CASTING_TIMES, MAX_TIER
from slagbord.vern.rules.tables import MAX_NUMBER
from slagbord.vern.sheet.character import UNNAMED_ATTACK, VernCharacter
from slagbord.vern.sheet.edits import HIDE_AND_ARMOUR
from slagbord.vern.sheet.spells import KnownSpell, named
from slagbord.vern.tabletop.command import Names, VernCommand
from slagbord.vern.tabletop.state.fight import VernWorld
from slagbord.vern.tabletop.state.library import Library, library_in

Difficulty = Annotated[int | None, Field(ge=1, le=MAX_NUMBER)]
_SHEET_KEYS = {"hp": "max_hp", "weapon": "weapons", "spell": "spells"}


class DefineMonster(Definition):
    """Defines a template. `like` starts it from a character, such as an imported sheet."""

    id = "define-monster"
    title = msg("Define a monster")
    like: Like = None
    hp: Annotated[int | None, Ask(msg("HP")), Field(ge=1, le=MAX_HEALTH)] = None
    vern: Annotated[int | None, Ask(msg("Natural Vern")), Field(ge=0, le=MAX_NUMBER)] = None
    damage_die: Annotated[str | None, Ask(msg("Die of its natural attack"))] = None
    hit_difficulty: Annotated[Difficulty, Ask(msg("VG to hit"))] = None
    dodge_difficulty: Annotated[Difficulty, Ask(msg("VG to dodge"))] = None
    weapon: Annotated[Names, Ask(msg("Weapons"))] = ()
    armour: Annotated[str | None, Ask(msg("Armour"), table="armours")] = None
    spell: Annotated[Names, Ask(msg("Spells"), rare=True)] = ()

    def unknowns(self, world: VernWorld) -> Unknowns:
        unknowns, defined = super().unknowns(world), library_in(world).spells
        for name in [each for each in self.spell if not named(defined, each)][:1]:
            rest = [each for each in self.spell if each != name]
            options = {", ".join([*rest, each.id or each.name]): verbatim(each.name) for each in defined}
            prompt = msg("No spell is called {name}. Which is meant?", name=name)
            unknowns.pick("spell", prompt, options | {", ".join(rest): msg("Leave it out")})
        return unknowns

    def play(self, world: VernWorld, run: Run) -> None:
        library, values = library_in(world), self._sheet(world, self.like)
        if self.like and self.damage_die:
            values["weapons"] = [each for each in values["weapons"] if each["name"] != UNNAMED_ATTACK]
        values |= {_SHEET_KEYS.get(key, key): value for key, value in self._typed().items()}
        armour = values.get("armour")
        if armour and not (isinstance(armour, dict) and armour["natural"]) and values.pop("vern", None):
            raise InputError(HIDE_AND_ARMOUR, "vern")
        if self.spell:
            names = (found.name if (found := named(library.spells, each)) else each for each in self.spell)
            values["spells"] = list(dict.fromkeys(names))
        template = VernCharacter.from_sheet(values, world.rules)
        if self.spell and not self.override:
            library.refuse_misspelt(template.spells, "spell")
        self._keep(world, run, template)
        for name in library.undefined(template.spells):
            run.emit(events.SpellUndefined(name))


class DefineSpell(Definition):
    id = "define-spell"
    title = msg("Define a spell")
    tier: Annotated[int, Ask(msg("Trinn")), Field(ge=1, le=MAX_TIER)] = 1
    time: Annotated[str, Ask(msg("Casting time: now (NÅ), immediate (Straks) or round (1 Runde)"))] = (
        "immediate"
    )
    effect: Annotated[str | None, Ask(msg("What it does"))] = None
    damage: Annotated[DiceText | None, Ask(msg("Damage dice, such as 2d6"))] = None
    healing: Annotated[DiceText | None, Ask(msg("Healing dice"))] = None
    ignores_vern: Annotated[bool, Ask(msg("Vern does not apply"))] = False
    gives: Annotated[str | None, Ask(msg("Gives a condition"), table="conditions")] = None
    rounds: Annotated[int | None, Ask(msg("Rounds")), Field(ge=1, le=1000)] = None
    helpful: Annotated[bool | None, Ask(msg("Meant for the caster's own side"), rare=True)] = None
    in_builder: Annotated[bool, Ask(msg("Players can choose it when they make or change a character"))] = (
        False
    )

    def _taken(self, world: VernWorld) -> set[str]:
        return {folded(each.name) for each in world.get(Library).spells}

    def play(self, world: VernWorld, run: Run) -> None:
        if self.rounds and not self.gives:
            raise InputError(msg("Only a condition that is given can last. Name one."), "gives")
        find(CASTING_TIMES, self.time, msg("Time"), "time")
        lasts = {"lasts": {"rounds": self.rounds}} if self.rounds else {}
        spell = KnownSpell.read(self.model_dump(include=set(KnownSpell.model_fields)) | lasts)
        self._keep(world, run, spell)
        library = world.get(Library)
        others = [each.name for each in library.for_players() if each.name != spell.name]
        library.in_builder = [*others, spell.name] if self.in_builder else others


class Learn(VernCommand):
    id = "learn"
    title = msg("Learn a spell")
    aliases = ("lær",)
    actor: Actor
    spell: Annotated[str, Ask(msg("Spell"))]

    def play(self, world: VernWorld, run: Run) -> None:
        sheet, defined = world.characters[self.actor], library_in(world).spells
        row = lookup(world.rules.tables.spells, self.spell)
        if (spell := named(defined, self.spell) or (named(defined, row.name) if row else None)) is None:
            raise unknown(msg("Spell"), self.spell, [each.name for each in defined], "spell")
        if named(sheet.spells, spell.name):
            raise RuleError(msg("{name} already knows {spell}.", name=sheet.name, spell=spell.name), "spell")
        sheet.spells.append(KnownSpell(name=spell.name))
        run.emit(events.SpellLearnt(sheet.name, spell.name))
