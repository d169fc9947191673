"""A command's form in a campaign. What is left blank is not sent, so that the sheet fills it in."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from starlette.datastructures import ImmutableMultiDict

from slagbord.campaign.play.attempts import AnyCommand
from slagbord.campaign.seats.views import Card
from slagbord.core.actions.action import Action
from slagbord.core.actions.inputs import Prompt
from slagbord.core.rules.rulings import Rules
from slagbord.core.rules.tables import Row
from slagbord.core.state.commands import Command
from slagbord.messages import Message

Typed = ImmutableMultiDict[str, Any]
_PAGES_OWN = "roll."


class Offer(NamedTuple):
    """A command in a menu. `rolls` is true if it has odds, and `personal` if a character does it."""

    id: str
    title: Message
    rolls: bool
    personal: bool
    for_players: bool
    previews: bool


def offer(command: type[AnyCommand], rules: Rules[Any]) -> Offer:
    previews = command.preview is not Command.preview
    return Offer(
        command.id,
        command.heading(rules).title,
        previews and not command.certain,
        "actor" in command.model_fields,
        command.player_fields is not None,
        previews,
    )


def offers(commands: Iterable[type[AnyCommand]], rules: Rules[Any], player: str | None) -> list[Offer]:
    """Those that the seat may give, and that a form can fill in."""
    return [
        offer(command, rules)
        for command in commands
        if (player is None or command.player_fields is not None)
        and all(prompt.ask.offered for prompt in command.prompts(rules) if prompt.required)
    ]


class CommandForm:
    """The fields that a seat may set. `typed` holds what the gesture that opened the form has set."""

    def __init__(
        self,
        command: type[AnyCommand],
        rules: Rules[Any],
        characters: Iterable[Card],
        player: str | None,
        typed: Typed,
    ) -> None:
        self.offer = offer(command, rules)
        self.typed = typed
        self.actor: str | None = (player or typed.get("actor")) if self.offer.personal else None
        names = {card.id: Row(id=card.id, name=card.name) for card in characters}
        self.prompts = {
            prompt.name: replace(prompt, choices=names) if prompt.ask.character else prompt
            for prompt in command.prompts(rules)
            if prompt.ask.offered
            and (player is None or prompt.name in (command.player_fields or ()))
            and not (prompt.name == "actor" and self.actor)
        }
        if (target := self.prompts.get("target")) and target.ask.character and self.actor in names:
            # The actor stands last: it is seldom its own target.
            own = names[self.actor]
            others = {key: row for key, row in names.items() if row is not own}
            self.prompts["target"] = replace(target, choices={**others, own.id: own})
        self._left = dict(self.prompts)
        self._command = command

    def keep_only(self, names: Iterable[str]) -> None:
        self.prompts = {name: self.prompts[name] for name in names if name in self.prompts}
        self._left = dict(self.prompts)

    def take(self, name: str) -> Prompt | None:
        """Claim a field, so that it is drawn once. None if it is taken, or not this seat's to set."""
        return self._left.pop(name, None)

    def take_common(self) -> list[Prompt]:
        common = [each for each in self._left.values() if not each.ask.rare or each.name in self.typed]
        return [self._generated(each.name) for each in common]

    def take_rest(self) -> list[Prompt]:
        return [self._generated(name) for name in list(self._left)]

    def _generated(self, name: str) -> Prompt:
        """A roll's flag may be filled in from a sheet, so it needs a No beside Yes and Automatic."""
        prompt, command = self._left.pop(name), self._command
        from_sheet = issubclass(command, Action) and name not in (command.player_fields or ())
        return replace(prompt, default=None) if prompt.kind == "flag" and from_sheet else prompt


def campaign_values(typed: Typed, prompts: Iterable[Prompt]) -> dict[str, Any]:
    """The fields that were set. An unknown one is kept, for the command to refuse."""
    by_name: Mapping[str, Prompt] = {prompt.name: prompt for prompt in prompts}
    values: dict[str, object] = {}
    for name in typed:
        texts = [text for each in typed.getlist(name) if (text := str(each).strip())]
        if not texts or name.startswith(_PAGES_OWN):
            continue
        prompt = by_name.get(name)
        values[name] = _several(prompt, texts) if prompt and prompt.many else texts[0]
    return values


def _several(prompt: Prompt, texts: list[str]) -> tuple[str, ...]:
    if prompt.choices is not None or prompt.ask.character or len(texts) > 1:
        return tuple(texts)
    parts = texts[0].split(",") if prompt.kind == "text" else texts[0].replace(",", " ").split()
    return tuple(part.strip() for part in parts if part.strip())
