"""Defining monsters and spells, and bringing them into play."""

from abc import abstractmethod
from collections.abc import Collection, Iterator, Sequence
from itertools import count
from typing import Annotated, Any

from pydantic import Field

from slagbord.core.actions.inputs import Ask
from slagbord.core.actions.run import Run, Secrecy
from slagbord.core.rules.tables import folded, lookup
from slagbord.core.state.commands import Actor
from slagbord.core.state.documents import MAX_HEALTH, Name
from slagbord.core.state.spelling import NOTHING
from slagbord.core.state.unknowns import Unknowns
from slagbord.errors import InputError, RuleError, unknown
from slagbord.messages import msg, verbatim
from slagbord.vern.narration import definitions as events
from slagbord.vern.rules.house_rows import MAX_TIER
from slagbord.vern.rules.tables import MAX_NUMBER
from slagbord.vern.sheet.character import UNNAMED_ATTACK, VernCharacter
from slagbord.vern.sheet.edits import HIDE_AND_ARMOUR
from slagbord.vern.sheet.spells import KnownSpell, named
from slagbord.vern.tabletop.command import Names, VernCommand
from slagbord.vern.tabletop.procedures import rounds, turns
from slagbord.vern.tabletop.state.fight import FightState, VernWorld
from slagbord.vern.tabletop.state.library import Library, library_in

MAX_AT_ONCE = 100

Difficulty = Annotated[int | None, Field(ge=1, le=MAX_NUMBER)]
_SHEET_KEYS = {"hp": "max_hp", "weapon": "weapons", "spell": "spells"}
_NOT_ON_THE_SHEET = ("like", "may_replace", "hide", "override")


class _Definition(VernCommand):
    """Stores something in the library. It replaces one with the same name, but a page asks first."""

    name: Annotated[Name, Ask(msg("Name"))]
    may_replace: Annotated[str | None, Ask(msg("What it may replace"), offered=False)] = None
    """The name that a page may overwrite without asking, or a dash to keep both."""

    @abstractmethod
    def _kept(self, library: Library) -> Sequence[VernCharacter | KnownSpell]: ...

    def secrecy(self, world: VernWorld) -> Secrecy:
        return super().secrecy(world) if self.hide else "secret"

    def unknowns(self, world: VernWorld) -> Unknowns:
        unknowns, taken = Unknowns(), self._taken(world)
        allowed = self.may_replace == NOTHING or folded(self.may_replace or "") == folded(self.name)
        if folded(self.name) in taken and not allowed:
            both = msg("Keep both, and call this one {name}", name=next(_numbered(self.name, taken, first=2)))
            prompt = msg("{name} is already defined.", name=self.name)
            unknowns.pick("may_replace", prompt, {NOTHING: both, self.name: msg("Replace the old one")})
        return unknowns

    def _taken(self, world: VernWorld) -> set[str]:
        return {folded(each.name) for each in self._kept(world.get(Library))}

    def _keep(self, world: VernWorld, run: Run, made: VernCharacter | KnownSpell) -> None:
        taken = self._taken(world)
        if self.may_replace == NOTHING and folded(made.name) in taken:
            made.name = next(_numbered(made.name, taken, first=2))
        world.get(Library).keep(made)
        run.emit((events.Redefined if folded(made.name) in taken else events.Defined)(made.name))


class DefineMonster(_Definition):
    """Defines a template. `like` starts it from a character, such as an imported sheet."""

    id = "define-monster"
    title = msg("Define a monster")
    like: Annotated[str | None, Ask(msg("Start from this character"), character=True, rare=True)] = None
    hp: Annotated[int | None, Ask(msg("HP")), Field(ge=1, le=MAX_HEALTH)] = None
    vern: Annotated[int | None, Ask(msg("Natural Vern")), Field(ge=0, le=MAX_NUMBER)] = None
    damage_die: Annotated[str | None, Ask(msg("Die of its natural attack"))] = None
    hit_difficulty: Annotated[Difficulty, Ask(msg("VG to hit"))] = None
    dodge_difficulty: Annotated[Difficulty, Ask(msg("VG to dodge"))] = None
    weapon: Annotated[Names, Ask(msg("Weapons"))] = ()
    armour: Annotated[str | None, Ask(msg("Armour"), table="armours")] = None
    spell: Annotated[Names, Ask(msg("Spells"), rare=True)] = ()

    def _kept(self, library: Library) -> Sequence[VernCharacter]:
        return library.monsters

    def unknowns(self, world: VernWorld) -> Unknowns:
        unknowns, defined = super().unknowns(world), library_in(world).spells
        for name in [each for each in self.spell if not named(defined, each)][:1]:
            rest = [each for each in self.spell if each != name]
            options = {", ".join([*rest, each.id or each.name]): verbatim(each.name) for each in defined}
            prompt = msg("No spell is called {name}. Which is meant?", name=name)
            unknowns.pick("spell", prompt, options | {", ".join(rest): msg("Leave it out")})
        return unknowns

    def play(self, world: VernWorld, run: Run) -> None:
        library, values = library_in(world), self._model(world)
        typed = {key: value for key, value in self.given().items() if key not in _NOT_ON_THE_SHEET}
        values |= {_SHEET_KEYS.get(key, key): value for key, value in typed.items()}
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

    def _model(self, world: VernWorld) -> dict[str, Any]:
        """Give the sheet to start from. The copy of a player's character is the game master's."""
        if not self.like:
            return {"kind": "monster"}
        model = world.characters[self.like]
        values = model.model_dump(mode="json", exclude={"id", "damage_taken", "hidden"})
        if self.damage_die:
            values["weapons"] = [each for each in values["weapons"] if each["name"] != UNNAMED_ATTACK]
        return values | {"kind": "npc" if model.is_pc else model.kind}


class Spawn(VernCommand):
    """Adds monsters from a template. Several are numbered, and those in sight join a fight that goes on."""

    id = "spawn"
    title = msg("Add monsters")
    template: Annotated[str, Ask(msg("Template"))]
    count: Annotated[int, Ask(msg("How many")), Field(ge=1, le=MAX_AT_ONCE)] = 1
    hidden: Annotated[bool, Ask(msg("The players do not know of them"))] = False

    def play(self, world: VernWorld, run: Run) -> None:
        templates = library_in(world).monsters
        row = lookup(world.rules.tables.monsters, self.template)
        wanted = folded(self.template), row and folded(row.name)
        found = next((each for each in templates if folded(each.name) in wanted), None)
        if found is None:
            raise unknown(msg("Template"), self.template, [each.name for each in templates], "template")
        # A gap in the numbers would give hidden ones away, so those yield their names instead.
        taken = {folded(each.name) for each in world.characters.values() if self.hidden or not each.hidden}
        taken |= {folded(name) for key, name in world.names().items() if key in world.absent}
        numbered = _numbered(found.name, taken)
        alone = self.count == 1 and not taken & {folded(found.name), folded(f"{found.name} 1")}
        names = [found.name] if alone else [next(numbered) for _ in range(self.count)]
        _free_names(world, run, found.name, names)
        for name in names:
            # An id is made from the name, and a hidden one must not use up that of a later namesake.
            seed = f"{name} (hidden)" if self.hidden else name
            sheet = world.add(found.model_copy(deep=True, update={"name": seed, "hidden": self.hidden}))
            sheet.name = name
            world.replace(sheet)
            run.emit(events.Spawned(sheet.name))
            if world.get(FightState).round and not self.hidden:
                rounds.enter(world, sheet, rounds.usual_side(sheet))
        run.data["added"] = list(names)
        if self.hidden:
            run.secrecy = "secret"


def _numbered(stem: str, taken: Collection[str], first: int = 1) -> Iterator[str]:
    return (name for number in count(first) if folded(name := f"{stem[:76]} {number}") not in taken)


def _free_names(world: VernWorld, run: Run, stem: str, names: list[str]) -> None:
    wanted = set(map(folded, names))
    spare = _numbered(stem, wanted | set(map(folded, world.names().values())))
    for each in turns.by_name(world.characters.values()):
        if folded(each.name) in wanted:
            before, each.name = each.name, next(spare)
            world.replace(each)
            run.emit(events.HiddenRenamed(before, each.name))


class DefineSpell(_Definition):
    id = "define-spell"
    title = msg("Define a spell")
    tier: Annotated[int, Ask(msg("Trinn")), Field(ge=1, le=MAX_TIER)] = 1
    time: Annotated[str, Ask(msg("Casting time: now (NÅ), immediate (Straks) or round (1 Runde)"))] = (
        "immediate"
    )
    effect: Annotated[str | None, Ask(msg("What it does"))] = None
    damage: Annotated[str | None, Ask(msg("Damage dice, such as 2d6"))] = None
    healing: Annotated[str | None, Ask(msg("Healing dice"))] = None
    ignores_vern: Annotated[bool, Ask(msg("Vern does not apply"))] = False
    gives: Annotated[str | None, Ask(msg("Gives a condition"), table="conditions")] = None
    rounds: Annotated[int | None, Ask(msg("Rounds")), Field(ge=1, le=1000)] = None
    helpful: Annotated[bool | None, Ask(msg("Meant for the caster's own side"), rare=True)] = None

    def _kept(self, library: Library) -> Sequence[KnownSpell]:
        return library.spells

    def play(self, world: VernWorld, run: Run) -> None:
        if self.rounds and not self.gives:
            raise InputError(msg("Only a condition that is given can last. Name one."), "gives")
        lasts = {"lasts": {"rounds": self.rounds}} if self.rounds else {}
        self._keep(world, run, KnownSpell.read(self.model_dump(include=set(KnownSpell.model_fields)) | lasts))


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
