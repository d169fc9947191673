"""A campaign's own house rules. Their text is kept in its settings, so undo and export cover it."""

from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import Field

from slagbord.campaign.commands import events
from slagbord.campaign.storage.failures import as_damage
from slagbord.campaign.world import game_of
from slagbord.core.actions.inputs import Ask
from slagbord.core.actions.run import Run
from slagbord.core.game import Game
from slagbord.core.model import validated
from slagbord.core.rules.house.changes import house_changes
from slagbord.core.rules.house.overlay import MAX_CHARACTERS, rules_under, sections_of, usable_rules
from slagbord.core.rules.rulings import Rules
from slagbord.core.state.commands import Command
from slagbord.core.state.documents import Settings
from slagbord.core.state.world import Body, World
from slagbord.errors import InputError, RuleError
from slagbord.messages import Message, msg


class SetHouseRules(Command[Any, Any]):
    """Takes the place of those that are stored. An empty text removes them."""

    id = "set-house-rules"
    title = msg("Change the house rules")
    changes_tables = True
    text: Annotated[str, Ask(msg("House rules"), offered=False), Field(max_length=MAX_CHARACTERS)]

    def play(self, world: World[Any, Any], run: Run) -> None:
        game, settings, text = game_of(world), world.get(Settings), self.text if self.text.strip() else ""
        if not text and not settings.house_rules:
            raise RuleError(msg("The campaign has no house rules, so there are none to remove."))
        store_in(settings, game, text)
        if not text:
            run.emit(events.HouseRulesRemoved())
            return
        run.emit(events.HouseRulesSet(_open_titles(game, rules_under(game, text)) or msg("None")))


def _open_titles(game: Game[Any], rules: Rules[Any]) -> tuple[Message, ...]:
    """Name what is changed, once each. Players read the log, so what their book omits is only its table."""
    parts, titles = game.book(rules), []
    for change in house_changes(game.rules(), rules):
        table = change.key.partition(".")[0]
        title = parts.title_of(table) if table in parts.unlisted else change.title
        if title not in titles:
            titles.append(title)
    return tuple(titles)


def stored_rules(game: Game[Any], documents: Mapping[str, Body]) -> Rules[Any]:
    with as_damage():
        settings = validated(Settings, documents.get(Settings.key, {}))
    tables = usable_rules(game, settings.house_rules)[0].tables
    offered = {
        key: option
        for key, option in settings.rulings.items()
        if key in tables.rulings and option in tables.rulings[key].options
    }
    return Rules(tables, offered)


def store_in(settings: Settings, game: Game[Any], text: str) -> None:
    """Its rulings become the campaign's. Those of the text before it go back, unless changed since."""
    rules = rules_under(game, text)
    if text and game.id not in sections_of(text):
        refusal = msg(
            "These house rules have nothing for {game}. Add a section called {id}.",
            game=game.name,
            id=game.id,
        )
        raise InputError(refusal, "text")
    rulings, earlier = rules.tables.rulings, usable_rules(game, settings.house_rules)[0].chosen
    undone = {
        key: rulings[key].default for key, option in earlier.items() if settings.rulings.get(key) == option
    }
    kept = {key for key, option in rules.chosen.items() if earlier.get(key) == option}
    for key, option in {**undone, **rules.chosen}.items():
        if key not in kept:
            settings.rulings[key], settings.ruling_defaults[key] = option, rulings[key].default
    settings.house_rules = text


def house_warnings(world: World[Any, Any]) -> list[Message]:
    fault = usable_rules(game_of(world), world.get(Settings).house_rules)[1]
    if fault is None:
        return []
    return [
        msg(
            "The printed tables are in use until the house rules are mended or removed. {cause}",
            cause=fault.message,
        )
    ]
