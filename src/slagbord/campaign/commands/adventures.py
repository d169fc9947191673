"""Brings an adventure into a campaign. It has no flags or route, since it comes from a file."""

from collections.abc import Iterable, Iterator, Sequence
from copy import deepcopy
from typing import Any, Self

from pydantic import PrivateAttr

from slagbord.campaign.adventure.bundle import Adventure, Bookmark
from slagbord.campaign.adventure.encounters import MAX_ENCOUNTERS, Encounter, lacking
from slagbord.campaign.adventure.loot import MAX_CHESTS, Chest
from slagbord.campaign.adventure.namesakes import Sorted, by_folded, name_of, relink, sort_out
from slagbord.campaign.adventure.pages import MAX_PAGES, Page
from slagbord.campaign.commands.house_rules import store_in
from slagbord.campaign.world import game_of
from slagbord.core.actions.events import Event
from slagbord.core.actions.run import Run, Secrecy
from slagbord.core.rules.house.changes import house_changes
from slagbord.core.rules.house.joining import Joined
from slagbord.core.rules.house.overlay import rules_under, usable_rules
from slagbord.core.rules.tables import folded
from slagbord.core.state.commands import Command
from slagbord.core.state.documents import MAX_NAME, MAX_NOTES, Part, Record, Settings
from slagbord.core.state.foes import MAX_TEMPLATES, shelf_of
from slagbord.core.state.identity import things_in
from slagbord.core.state.links import LINK
from slagbord.core.state.templates import foes_of, templates_in
from slagbord.core.state.world import World
from slagbord.errors import LimitError, RuleError
from slagbord.messages import Argument, Message, msg

_MOST_NAMED = 12
_TEMPLATES = msg("Templates")
_RECORDS: dict[type[Record], tuple[Message, int]] = {
    Page: (msg("Pages"), MAX_PAGES),
    Encounter: (msg("Encounters"), MAX_ENCOUNTERS),
    Chest: (msg("Chests"), MAX_CHESTS),
}


class Brought(Event):
    text = msg("{label}: {value}")
    label: Message
    value: Argument


class ImportRemark(Event):
    kind = "note"
    told: Message

    def wording(self) -> Message:
        return self.told


def listed(names: Iterable[Argument]) -> tuple[Argument, ...]:
    """Name the first few, and count the rest."""
    found = tuple(names)
    more = len(found) - _MOST_NAMED
    return found if more < 2 else (*found[:_MOST_NAMED], msg("{count} more", count=more))


class ImportAdventure(Command[Any, Any]):
    id = "import-adventure"
    title = msg("Import an adventure")
    public = False
    _adventure: Adventure = PrivateAttr()
    _rules: Joined = PrivateAttr()
    _entry: int = PrivateAttr()

    @classmethod
    def of(cls, adventure: Adventure, rules: Joined, entry: int) -> Self:
        """`rules` are the campaign's house rules with the adventure's, and `entry` is for the bookmark."""
        command = cls()
        command._adventure, command._rules, command._entry = adventure, rules, entry
        return command

    def headline(self, world: World[Any, Any]) -> Message:
        return msg("Imported adventure: {name}", name=self._adventure.name)

    def secrecy(self, world: World[Any, Any]) -> Secrecy:
        return "secret"

    def play(self, world: World[Any, Any], run: Run) -> None:
        adventure = deepcopy(self._adventure)
        shelved = _shelve(world, run, adventure)
        aside = self._pages_of_rules()
        written = sort_out(
            [*adventure.pages, *aside, *adventure.encounters],
            [*world.records(Page), *world.records(Encounter)],
        )
        chests = sort_out(adventure.chests, world.records(Chest))
        names = by_folded(written.renamed)
        for page in adventure.pages:
            relink(page, names)
        _add(world, run, [*written.new, *chests.new])
        sorts = [*shelved, written, chests]
        if not self._change_rules(world, run) and not any(each.new for each in sorts):
            raise RuleError(msg("The campaign has all of {name} already.", name=adventure.name))
        remarks = [*_of_names(sorts), *self._of_rules(aside), *_of_loose_ends(world, adventure)]
        run.emit(*map(ImportRemark, remarks))
        if adventure.pages and adventure.pages[0].id:
            world.put(Bookmark(page=adventure.pages[0].id, entry=self._entry))

    def _pages_of_rules(self) -> list[Page]:
        """Keep the adventure's house rules to read, if some of them could not be added."""
        if not (self._rules.clashes or self._rules.obstacle):
            return []
        text, size = self._adventure.house_rules, MAX_NOTES - 20
        title = f"{self._adventure.name[: MAX_NAME - 20]}: house-rules"
        return [
            Page(
                title=f"{title}{f'-{number}' * (number > 1)}.toml",
                text=f"~~~~~\n{text[at : at + size]}\n~~~~~",
            )
            for number, at in enumerate(range(0, len(text), size), 1)
        ]

    def _change_rules(self, world: World[Any, Any], run: Run) -> bool:
        game, settings = game_of(world), world.get(Settings)
        if self._rules.text == settings.house_rules:
            return False
        before = house_changes(game.rules(), usable_rules(game, settings.house_rules)[0])
        store_in(settings, game, self._rules.text)
        world.rules = rules_under(game, self._rules.text).with_rulings(world.rules.chosen)
        after = house_changes(game.rules(), rules_under(game, self._rules.text))
        titles = listed(each.title for each in after if each not in before)
        run.emit(Brought(msg("House rules, which the players can read"), titles or msg("None")))
        return True

    def _of_rules(self, aside: Sequence[Page]) -> Iterator[Message]:
        if self._rules.clashes:
            clashes = listed(self._rules.clashes)
            yield msg("Your own rules differ from the adventure’s, and stand: {what}.", what=clashes)
        if cause := self._rules.obstacle:
            yield msg("Its house rules do not fit with yours, so none is added. {cause}", cause=cause)
        if aside:
            yield msg("Its house rules are kept whole on the page “{title}”.", title=aside[0].title)


def _shelve(world: World[Any, Any], run: Run, adventure: Adventure) -> list[Sorted]:
    """Add the definitions and then the templates. What names one of them follows its new name."""
    if not (adventure.templates or adventure.definitions):
        return []
    foes, sorts = foes_of(world), []
    for kind, rows in adventure.definitions.items():
        label, own = foes.definitions(world)[kind]
        sorts.append(found := sort_out(rows, own))
        names = by_folded(found.renamed)
        for each in (each for template in adventure.templates for each in foes.named_on(template, kind)):
            each.name = names.get(folded(each.name), each.name)
        _put_on_shelf(world, run, kind, label, found.new)
    found = sort_out(adventure.templates, templates_in(world))
    names = by_folded(found.renamed)
    for group in (group for encounter in adventure.encounters for group in encounter.foes):
        group.template = names.get(folded(group.template), group.template)
    _put_on_shelf(world, run, "monsters", _TEMPLATES, found.new)
    return [*sorts, found]


def _put_on_shelf(world: World[Any, Any], run: Run, kind: str, label: Message, new: Sequence[Any]) -> None:
    kept = getattr(shelf_of(world), kind)
    _admit(world, run, label, new, len(kept), MAX_TEMPLATES)
    kept.extend(new)


def _add(world: World[Any, Any], run: Run, records: Sequence[Record]) -> None:
    for kind, (label, limit) in _RECORDS.items():
        new = [each for each in records if isinstance(each, kind)]
        for each in new:
            world.add_record(each, name_of(each))
        _admit(world, run, label, new, len(world.stored_records(kind)), limit)


def _admit(
    world: World[Any, Any], run: Run, label: Message, new: Sequence[Part], had: int, limit: int
) -> None:
    """Check that there is room, tell what comes, and give its things their ids."""
    if not new:
        return
    if had + len(new) > limit:
        refusal = msg(
            "{what}: the campaign would have {count}, and the limit is {limit}. Remove some first.",
            what=label,
            count=had + len(new),
            limit=limit,
        )
        raise LimitError(refusal)
    run.emit(Brought(label, listed(map(name_of, new))))
    for each in new:
        holder = each.id if isinstance(each, Record) else name_of(each)
        for place, thing in enumerate(things_in(each)):
            # Each has a seed of its own, or a hundred like swords would each try the ids of all before it.
            world.ids.renew(thing, f"{holder} {place}")


def _of_names(sorts: Sequence[Sorted]) -> Iterator[Message]:
    new = {name_of(each) for found in sorts for each in found.new}
    renamed = [pair for found in sorts for pair in found.renamed.items() if pair[1] in new]
    if renamed:
        pairs = (msg("{before} → {after}", before=old, after=name) for old, name in renamed)
        yield msg("These names were taken: {names}.", names=listed(pairs))
    if present := [name_of(each) for found in sorts for each in found.present]:
        yield msg("The campaign has these already: {names}.", names=listed(present))


def _of_loose_ends(world: World[Any, Any], adventure: Adventure) -> Iterator[Message]:
    targets = map(name_of, (*world.records(Page), *world.records(Encounter)))
    known = set(map(folded, (*targets, *world.names().values())))
    links = (link["name"] for each in adventure.pages for link in LINK.finditer(each.text))
    if loose := [name for name in dict.fromkeys(links) if folded(name) not in known]:
        yield msg("These links lead to nothing in this campaign: {names}.", names=listed(loose))
    if groups := [group for each in adventure.encounters for group in each.foes]:
        spellings = game_of(world).tabletop.forms.sheets_in(world.rules)
        known = set(map(folded, (*spellings, *map(name_of, templates_in(world)))))
        if missing := tuple(
            dict.fromkeys(each.template for each in groups if folded(each.template) not in known)
        ):
            yield lacking(missing[:_MOST_NAMED])
