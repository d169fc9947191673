"""The present state of a campaign as the game master sees it, without its history."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from slagbord.campaign.adventure.loot import loot_shown
from slagbord.campaign.commands.house_rules import house_warnings
from slagbord.campaign.storage.records import OpenRoll
from slagbord.campaign.world import game_of
from slagbord.core.actions.report import Render
from slagbord.core.combat.positions import Positions, tidy
from slagbord.core.rules.rulings import Ruling
from slagbord.core.rules.tables import folded
from slagbord.core.state.documents import Character, Settings
from slagbord.core.state.world import World
from slagbord.messages import Message, msg


@dataclass(frozen=True)
class Overview:
    """`only` is the id of the one character to show."""

    game: str
    world: World[Any, Any]
    open_rolls: list[OpenRoll]
    only: str | None = None

    @property
    def settings(self) -> Settings:
        return self.world.get(Settings)

    @property
    def name(self) -> str:
        return self.settings.name

    @property
    def state(self) -> dict[str, Any]:
        """What the game keeps beside the characters, such as the fight, as JSON."""
        return game_of(self.world).tabletop.shown(self.world)

    @property
    def characters(self) -> list[Character]:
        """The players' characters first."""
        shown = (each for each in self.world.everyone() if self.only in (None, each.id))
        return sorted(shown, key=lambda each: (not each.is_pc, folded(each.name)))

    @property
    def warnings(self) -> list[Message]:
        return [
            *house_warnings(self.world),
            *self._retired_options(),
            *(
                msg("{name}: {warning}", name=character.name, warning=warning)
                for character in self.characters
                for warning in character.warnings(self.world.rules)
            ),
        ]

    @property
    def changed_defaults(self) -> list[Ruling]:
        """Rulings whose default has changed since the campaign stored its own, and now differs from it."""
        stored, rules = self.settings.ruling_defaults, self.world.rules
        return [
            ruling
            for ruling in rules.tables.rulings.values()
            if ruling.default not in (stored.get(ruling.id), rules.option(ruling.id))
        ]

    def to_json(self, render: Render = str) -> dict[str, Any]:
        rules, positions = self.world.rules, self.world.get(Positions)
        return {
            "name": self.name,
            "game": self.game,
            "characters": [each.shown(rules) | {"at": positions.of(each.id)} for each in self.characters],
            "places": [{"name": each.name, "at": tidy(each.at)} for each in positions.places],
            "loot": loot_shown(self.world),
            "state": self.state,
            "open_rolls": [roll.to_json(render) for roll in self.open_rolls],
            "warnings": [render(warning) for warning in self.warnings],
            "changed_defaults": [
                {"id": ruling.id, "chosen": rules.option(ruling.id), "default": ruling.default}
                for ruling in self.changed_defaults
            ],
        }

    def _retired_options(self) -> Iterator[Message]:
        for ruling in self.world.rules.tables.rulings.values():
            if (stored := self.settings.rulings.get(ruling.id, ruling.default)) not in ruling.options:
                yield msg(
                    "The ruling {id} no longer has the option {option}, so {default} is used. Choose again.",
                    id=ruling.id,
                    option=stored,
                    default=ruling.default,
                )
