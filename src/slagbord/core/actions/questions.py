"""What a paused action waits for, and all that is needed to go on with it. Everything here is plain data."""

from contextlib import suppress
from typing import Annotated, Any, Literal, TypeAlias, TypeVar

from pydantic import Field

from slagbord.core.actions.report import Render
from slagbord.core.model import Model, Text
from slagbord.dice.live import MAX_GIVEN, DiceNeeded, Given, GivenDice, Landed
from slagbord.dice.source import Purpose
from slagbord.errors import InputError, unknown
from slagbord.messages import msg

Decider = Literal["actor", "game-master"]
_V = TypeVar("_V")
_Many: TypeAlias = Annotated[tuple[_V, ...], Field(max_length=MAX_GIVEN)]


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
        raise unknown(self.prompt, key, {each.key: each.label for each in self.options}, "answer")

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
            (dice.total if self.total_allowed else dice.faces)(
                self.count, self.sides, Purpose("dice", self.prompt)
            )
        dice.finish()
        return given

    def to_json(self, render: Render = str) -> dict[str, Any]:
        return {**self.model_dump(), "prompt": render(self.prompt)}


Question: TypeAlias = Annotated[Decision | DiceRequest, Field(discriminator="kind")]


class Progress(Model):
    """How far an action has come. It is taken up again by running it from its start.

    Dice are kept by slot, which is their owner and their purpose, and answers by their decision's id. So none
    can come to mean something else. The empty key holds, in order, those that format 1 stored without one.
    """

    dice: Annotated[dict[str, _Many[Landed]], Field(max_length=MAX_GIVEN)] = {}
    answers: Annotated[dict[str, _Many[str]], Field(max_length=MAX_GIVEN)] = {}
    given: _Many[Given] = ()
    """Typed dice that the rule has not reached yet."""
    asked: str = ""
    """The slot or the decision that it waits for."""
    ask: bool = False
    """Pause for choices, instead of taking their defaults."""
    physical: bool = False
    """Pause for dice that were not given, instead of rolling them."""
    seated: tuple[str, ...] | None = None
    """At a table, the other characters whose players are always asked for their own dice."""
    waived: tuple[str, ...] = ()
    """The owners and slots whose dice have been left to the program."""

    def after(self, question: Question, choice: str | None, dice: list[Given]) -> "Progress":
        """Answer the question. Without a choice the default is taken; without dice they are rolled."""
        if isinstance(question, Decision):
            key = question.option(choice or question.options[0].key).key
            return self.answered(key).model_copy(update={"given": (*self.given, *dice)})
        if choice is not None:
            raise InputError(msg("This roll waits for dice, not for a choice. Give the faces."), "choice")
        return self.with_dice(dice)

    def answered(self, key: str) -> "Progress":
        answers = {**self.answers, self.asked: (*self.answers.get(self.asked, ()), key)}
        return self.model_copy(update={"answers": answers})

    def with_dice(self, given: list[Given]) -> "Progress":
        """Go on with these faces. With none the program rolls the rest, at a table only this person's."""
        if self.seated is None:
            return self.model_copy(update={"given": (*self.given, *given), "physical": bool(given)})
        if given:
            return self.model_copy(update={"given": (*self.given, *given)})
        waived = self.asked if self.owner in self.seated else self.owner
        return self.model_copy(update={"waived": (*self.waived, waived)})

    @property
    def owner(self) -> str:
        """Whose dice it waits for."""
        return self.asked.partition(":")[0]
