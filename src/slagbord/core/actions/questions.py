"""What a paused action waits for, and all that is needed to go on with it. Everything here is plain data."""

from contextlib import suppress
from typing import Annotated, Any, Literal, TypeAlias

from pydantic import Field, JsonValue

from slagbord.core.actions.report import Render
from slagbord.core.model import Model, Text
from slagbord.dice.live import MAX_GIVEN, DiceNeeded, Given, GivenDice, Landed
from slagbord.dice.source import Purpose
from slagbord.errors import InputError, unknown
from slagbord.messages import msg

Decider = Literal["actor", "game-master"]


class Option(Model):
    """`effect` says what the option would change. Players do not see it while anything is hidden."""

    key: str
    label: Text
    effect: Text | None = None
    rare: bool = False
    """Seldom wanted, so a page may fold it away."""


class Decision(Model):
    """A choice that comes after the dice. With nobody to ask, the first option is taken."""

    kind: Literal["decision"] = "decision"
    id: str
    prompt: Text
    options: tuple[Option, ...]
    decider: Decider = "actor"

    def option(self, key: str) -> Option:
        for option in self.options:
            if option.key == key:
                return option
        raise unknown(self.prompt, key, [option.key for option in self.options], "answer")

    def to_json(self, render: Render = str) -> dict[str, Any]:
        options = [
            {"key": each.key, "label": render(each.label), "effect": each.effect and render(each.effect)}
            for each in self.options
        ]
        return {
            **self.model_dump(include={"kind", "id", "decider"}),
            "prompt": render(self.prompt),
            "options": options,
        }


class DiceRequest(Model):
    """Physical dice to be rolled and typed in."""

    kind: Literal["dice"] = "dice"
    prompt: Text
    count: int
    sides: int
    total_allowed: bool
    decider: Decider = "actor"

    def checked(self, given: list[Given]) -> list[Given]:
        """Refuse faces that these dice lack, and more dice than were asked for."""
        dice = GivenDice(given)
        with suppress(DiceNeeded):
            (dice.total if self.total_allowed else dice.faces)(self.count, self.sides, Purpose(self.prompt))
        dice.finish()
        return given

    def to_json(self, render: Render = str) -> dict[str, Any]:
        return {**self.model_dump(), "prompt": render(self.prompt)}


Question: TypeAlias = Annotated[Decision | DiceRequest, Field(discriminator="kind")]


class Progress(Model):
    """An action is taken up again by running it from the start on the same dice and answers."""

    landed: Annotated[tuple[Landed, ...], Field(max_length=MAX_GIVEN)] = ()
    answers: tuple[str, ...] = ()
    given: Annotated[tuple[Given, ...], Field(max_length=MAX_GIVEN)] = ()
    """Typed dice that the rule has not reached yet."""
    remembered: dict[str, JsonValue] = {}
    """What the action looked up before its dice, which must not shift while it waits."""
    ask: bool = False
    """Pause for choices, instead of taking their defaults."""
    physical: bool = False
    """Pause for dice that were not given, instead of rolling them."""

    def after(self, question: Question, choice: str | None, dice: list[Given]) -> "Progress":
        """With `question` answered. Without a choice the default is taken; without dice they are rolled."""
        if isinstance(question, Decision):
            key = question.option(choice or question.options[0].key).key
            return self.answered(key).model_copy(update={"given": (*self.given, *dice)})
        if choice is not None:
            raise InputError(msg("This roll waits for dice, not for a choice. Give the faces."), "choice")
        return self.with_dice(dice)

    def answered(self, key: str) -> "Progress":
        return self.model_copy(update={"answers": (*self.answers, key)})

    def with_dice(self, given: list[Given]) -> "Progress":
        """Go on with these faces. With none, the program rolls from here on."""
        return self.model_copy(update={"given": (*self.given, *given), "physical": bool(given)})
