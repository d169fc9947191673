"""A command's form in a campaign. What is left blank is not sent, so that the sheet fills it in."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from starlette.datastructures import ImmutableMultiDict

from slagbord.campaign.play.attempts import AnyCommand
from slagbord.campaign.seats.views import Card
from slagbord.core.actions.action import Action
from slagbord.core.actions.inputs import Prompt
from slagbord.core.actions.questions import Decider
from slagbord.core.rules.rulings import Rules
from slagbord.core.rules.tables import Row
from slagbord.core.state.commands import Command
from slagbord.core.state.unknowns import Unknown
from slagbord.messages import Message
from slagbord.web.table.dialog_style import DialogStyle

Typed = ImmutableMultiDict[str, Any]
MOST_FURTHER = 8
OVERRIDING = "roll.override"
LEFT_BLANK = "roll.blank"
"""Lists the fields that are blank on purpose. As a field's value, it says the same of that field."""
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
        if command.in_menus
        and (player is None or command.player_fields is not None)
        and all(prompt.ask.offered for prompt in command.prompts(rules) if prompt.required)
    ]


class Chosen(NamedTuple):
    """A field that is settled. `options` holds (value, label) or (value, label, hint), to change it by."""

    name: str
    label: Message
    value: str
    options: Sequence[Sequence[Any]]

    @property
    def shown(self) -> Any:
        return next(option[1] for option in self.options if option[0] == self.value)


class CommandForm:
    """Deals out the fields that a seat may set, so that each is drawn once.

    `typed` holds what the gesture that opened the form has set. A field goes to the line of what is `chosen`,
    to the game's template, to the open questions, to the further options or to the overrides, in that order.
    """

    def __init__(
        self,
        command: type[AnyCommand],
        rules: Rules[Any],
        characters: Iterable[Card],
        player: str | None,
        typed: Typed,
        style: DialogStyle,
    ) -> None:
        self.offer = offer(command, rules)
        self.typed = typed
        self.overriding = player is None and OVERRIDING in typed
        self.actor: str | None = (player or typed.get("actor") or None) if self.offer.personal else None
        names = {card.id: Row(id=card.id, name=card.name) for card in characters}
        self.prompts = {
            prompt.name: replace(prompt, choices=names) if prompt.ask.character else prompt
            for prompt in command.prompts(rules)
            if prompt.ask.offered
            and prompt.name not in style.asked_later
            and (player is None or prompt.name in (command.player_fields or ()))
        }
        self.values = campaign_values(typed, self.prompts.values())
        self.chosen: list[Chosen] = []
        self._questions: dict[str, Unknown] = {}
        self._left = {name: each for name, each in self.prompts.items() if name != "actor" or not self.actor}
        self._command, self._style = command, style

    def ask_about(self, open_points: Callable[[Mapping[str, Any]], list[Unknown]], actor: str | None) -> None:
        """Find what is open, and what else each settled field could have been."""
        values = {**self.values, "actor": actor} if actor else self.values
        self._questions = {str(each.field): each for each in open_points(values)}
        for name in [each for each in self._left if each in values and each != "actor"]:
            for unknown in open_points({key: value for key, value in values.items() if key != name}):
                if unknown.field == name:
                    self.settle(name, [(each.key, each.label) for each in unknown.options if each.key])

    def settle(self, name: str, options: Sequence[Sequence[Any]], default: str | None = None) -> bool:
        """Put a field in the line of what is chosen, if its value or `default` is one of the options."""
        given = self.typed.getlist(name) or [default]
        if name not in self._left or len(given) > 1 or all(option[0] != given[0] for option in options):
            return False
        self._questions.pop(name, None)
        self.chosen.append(Chosen(name, self._left.pop(name).ask.label, str(given[0]), options))
        return True

    def changed(self, name: str, value: str) -> dict[str, list[str]]:
        """Give the values that open the same form with one field changed."""
        return {**{key: self.typed.getlist(key) for key in self.typed}, name: [value]}

    def keep_only(self, names: Collection[str]) -> None:
        self._left = {name: prompt for name, prompt in self._left.items() if name in names}

    def keep_questions_for(self, teller: Decider) -> None:
        self._questions = {name: each for name, each in self._questions.items() if each.teller == teller}

    def take(self, name: str) -> Prompt | None:
        """Claim a field. None if it is taken, or not this seat's to set."""
        if name in self._left:
            self._questions.pop(name, None)
        return self._left.pop(name, None)

    def take_plain(self, name: str) -> Prompt | None:
        """Claim a field for a plain control, unless it is an open question."""
        return None if name in self._questions else self.take(name)

    def take_questions(self) -> list[Unknown]:
        questions, self._questions = self._questions, {}
        self._left = {name: each for name, each in self._left.items() if name not in questions}
        return list(questions.values())

    def take_common(self, designed: bool) -> list[Prompt]:
        """Claim what must be in sight. The numbers of a roll need not be, as the sheets give them."""
        everyday = self.overriding or not (designed or self.offer.rolls)
        return self._generated(
            name
            for name, each in self._left.items()
            if each.required or name in self.values or (everyday and not each.ask.rare)
        )

    def take_further(self) -> list[Prompt]:
        names = list(self._left)
        if self.overriding:
            return self._generated(names)
        if self.offer.rolls:
            own = [name for name in names if name in (self._command.player_fields or ())]
            names = [name for name in dict.fromkeys((*own, *self._style.further)) if name in names]
        wanted = [name for name in names if name not in ("hide", "override")]
        hide = ["hide"] if "hide" in self._left else []
        return self._generated(wanted[: MOST_FURTHER - ("hide" in self.prompts)] + hide)

    def _generated(self, names: Iterable[str]) -> list[Prompt]:
        """Claim fields. A roll's flag may be filled in from a sheet, so it needs a No beside Automatic."""
        command, prompts = self._command, [self._left.pop(name) for name in list(names)]
        own = command.player_fields or ()
        return [
            replace(each, default=None)
            if each.kind == "flag" and issubclass(command, Action) and each.name not in own
            else each
            for each in prompts
        ]


def campaign_values(typed: Typed, prompts: Iterable[Prompt]) -> dict[str, Any]:
    """The fields that were set. An unknown one is kept, for the command to refuse."""
    by_name: Mapping[str, Prompt] = {prompt.name: prompt for prompt in prompts}
    values: dict[str, object] = {}
    for name in typed:
        texts = [text for each in typed.getlist(name) if (text := str(each).strip()) not in ("", LEFT_BLANK)]
        if not texts or name.startswith(_PAGES_OWN):
            continue
        prompt = by_name.get(name)
        values[name] = _several(prompt, texts) if prompt and prompt.many else texts[0]
    return values


def left_blank(typed: Typed) -> list[str]:
    marked = [name for name in typed if typed.getlist(name) == [LEFT_BLANK]]
    return [*map(str, typed.getlist(LEFT_BLANK)), *marked]


def _several(prompt: Prompt, texts: list[str]) -> tuple[str, ...]:
    if prompt.choices is not None or prompt.ask.character or len(texts) > 1:
        return tuple(texts)
    parts = texts[0].split(",") if prompt.kind == "text" else texts[0].replace(",", " ").split()
    return tuple(part.strip() for part in parts if part.strip())
