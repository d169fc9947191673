"""Defines templates, and brings copies of them into play."""

import re
from collections.abc import Collection, Iterator
from itertools import count
from typing import Annotated, Any, cast

from pydantic import Field

from slagbord.core.actions.events import Event
from slagbord.core.actions.inputs import Ask
from slagbord.core.actions.run import Run, Secrecy
from slagbord.core.rules.tables import folded
from slagbord.core.state.commands import Command
from slagbord.core.state.documents import MAX_NAME, Name
from slagbord.core.state.foes import Foes, own_templates, shelf_of
from slagbord.core.state.spelling import NOTHING
from slagbord.core.state.tabletop import Tabletop
from slagbord.core.state.unknowns import Unknowns
from slagbord.core.state.world import Body, C, World
from slagbord.errors import unknown
from slagbord.messages import msg

MAX_AT_ONCE = 100

Like = Annotated[str | None, Ask(msg("Start from this character"), character=True, rare=True)]


class Defined(Event):
    text = msg("{name} is defined.")
    name: str


class Redefined(Event):
    text = msg("{name} is defined anew, in the place of the old one.")
    name: str


class Spawned(Event):
    text = msg("{name} is in the campaign.")
    name: str


class HiddenRenamed(Event):
    privacy, text = "secret", msg("The hidden {before} is now called {after}.")
    before: str
    after: str


def _tabletop(world: World[Any, C]) -> Tabletop[Any, C]:
    return cast(Tabletop[Any, C], world.shapes)


def foes_of(world: World[Any, C]) -> Foes[Any, C]:
    """Give the hooks of a game that has templates."""
    return cast(Foes[Any, C], _tabletop(world).foes)


def templates_in(world: World[Any, C]) -> list[C]:
    """List the campaign's templates, and then the monsters of its rules that have other names."""
    found = {folded(each.name): each for each in own_templates(world)}
    for sheet in _tabletop(world).forms.sheets_in(world.rules).values():
        monster = world.sheet.from_sheet(sheet, world.rules)
        found.setdefault(folded(monster.name), monster)
    return list(found.values())


def template_named(world: World[Any, C], name: str) -> C | None:
    """Find a template by its name, or by another name of a monster in the rules."""
    own = {folded(each.name): each for each in own_templates(world)}
    if folded(name) in own:
        return own[folded(name)]
    for spelling, sheet in _tabletop(world).forms.sheets_in(world.rules).items():
        if folded(spelling) == folded(name):
            monster = world.sheet.from_sheet(sheet, world.rules)
            return own.get(folded(monster.name), monster)
    return None


def find_template(world: World[Any, C], name: str, field: str = "template") -> C:
    if (found := template_named(world, name)) is None:
        raise unknown(msg("Template"), name, [each.name for each in templates_in(world)], field)
    return found


def sheet_like(world: World[Any, C], model: C) -> Body:
    """Give the sheet of a template made from a character. A copy of a player's is the game master's."""
    values = {key: each for key, each in foes_of(world).unharmed(model).items() if key != "hidden"}
    return values | {"id": "", "kind": "npc" if model.is_pc else model.kind}


def unnumbered(name: str) -> str:
    """Give “Wolf” for “Wolf 2”."""
    return re.sub(r" [0-9]+$", "", name)


def numbered(stem: str, taken: Collection[str], first: int = 1) -> Iterator[str]:
    names = (f"{stem[: MAX_NAME - 4]} {number}" for number in count(first))
    return (name for name in names if folded(name) not in taken)


def add_copies(world: World[Any, C], run: Run, template: C, copies: int, hidden: bool) -> list[C]:
    """Add characters from a template. Several are numbered."""
    # A gap in the numbers would give hidden ones away, so those yield their names instead.
    taken = {folded(each.name) for each in world.characters.values() if hidden or not each.hidden}
    taken |= {folded(name) for key, name in world.names().items() if key in world.absent}
    free, stem = numbered(template.name, taken), template.name
    alone = copies == 1 and not taken & {folded(stem), folded(f"{stem} 1")}
    names = [str(stem)] if alone else [next(free) for _ in range(copies)]
    _free_names(world, run, stem, names)
    own = ({"name": name, "hidden": hidden, "absent": False} for name in names)
    return [world.add(template.model_copy(deep=True, update=each)) for each in own]


def announce(world: World[Any, C], run: Run, newcomers: list[C]) -> None:
    """Tell of new characters. Those in sight join a fight that goes on."""
    foes = foes_of(world)
    for each in newcomers:
        run.emit(Spawned(each.name))
        if foes.fighting(world) and not each.hidden:
            foes.join(world, run, each)


def _free_names(world: World[Any, Any], run: Run, stem: str, names: list[str]) -> None:
    wanted = set(map(folded, names))
    spare = numbered(stem, wanted | set(map(folded, world.names().values())))
    for each in sorted(world.characters.values(), key=lambda each: folded(each.name)):
        if folded(each.name) in wanted:
            before, each.name = each.name, next(spare)
            world.replace(each)
            run.emit(HiddenRenamed(before, each.name))


class Definition(Command[Any, Any]):
    """Stores a template. It replaces one with the same name, but a page asks first."""

    name: Annotated[Name, Ask(msg("Name"))]
    may_replace: Annotated[str | None, Ask(msg("What it may replace"), offered=False)] = None
    """The name that a page may overwrite without asking, or a dash to keep both."""

    def secrecy(self, world: World[Any, Any]) -> Secrecy:
        return super().secrecy(world) if self.hide else "secret"

    def unknowns(self, world: World[Any, Any]) -> Unknowns:
        unknowns, taken = Unknowns(), self._taken(world)
        allowed = self.may_replace == NOTHING or folded(self.may_replace or "") == folded(self.name)
        if folded(self.name) in taken and not allowed:
            both = msg("Keep both, and call this one {name}", name=next(numbered(self.name, taken, first=2)))
            prompt = msg("{name} is already defined.", name=self.name)
            unknowns.pick("may_replace", prompt, {NOTHING: both, self.name: msg("Replace the old one")})
        return unknowns

    def _taken(self, world: World[Any, Any]) -> set[str]:
        return {folded(each.name) for each in own_templates(world)}

    def _keep(self, world: World[Any, Any], run: Run, made: Any) -> None:
        taken = self._taken(world)
        if self.may_replace == NOTHING and folded(made.name) in taken:
            made.name = next(numbered(made.name, taken, first=2))
        shelf_of(world).keep(made)
        run.emit((Redefined if folded(made.name) in taken else Defined)(made.name))

    def _sheet(self, world: World[Any, Any], like: str | None) -> Body:
        """Give the sheet to start from."""
        return sheet_like(world, world.characters[like]) if like else {"kind": "monster"}

    def _typed(self) -> Body:
        """Give the fields that go on the sheet."""
        others = ("like", "may_replace", "hide", "override")
        return {key: value for key, value in self.given().items() if key not in others}


class Spawn(Command[Any, Any]):
    """Adds copies of a template, or else of the character who has that name."""

    id = "spawn"
    title = msg("Add monsters")
    template: Annotated[str, Ask(msg("Template"))]
    count: Annotated[int, Ask(msg("How many")), Field(ge=1, le=MAX_AT_ONCE)] = 1
    hidden: Annotated[bool, Ask(msg("The players do not know of them"))] = False

    def play(self, world: World[Any, Any], run: Run) -> None:
        added = add_copies(world, run, self._original(world), self.count, self.hidden)
        announce(world, run, added)
        run.data["added"] = [str(each.name) for each in added]
        if self.hidden:
            run.secrecy = "secret"

    def _original(self, world: World[Any, C]) -> C:
        namesakes = (each for each in world.characters.values() if folded(each.name) == folded(self.template))
        if template_named(world, self.template) or not (model := next(namesakes, None)):
            return find_template(world, self.template)
        return world.sheet.from_sheet(
            sheet_like(world, model) | {"name": unnumbered(model.name)}, world.rules
        )
