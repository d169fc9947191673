"""The test, casting and initiative, as inputs that the command line and the page can ask for."""

from collections.abc import Hashable
from typing import Annotated, Any, ClassVar, Self

from pydantic import Field

from slagbord.core.actions.action import Action, Outcome
from slagbord.core.actions.inputs import Ask
from slagbord.core.actions.odds import Measure
from slagbord.core.actions.report import Line, Modifier
from slagbord.core.actions.run import Run
from slagbord.core.rules.rulings import Rules
from slagbord.core.rules.tables import folded
from slagbord.dice.enumerating import exact
from slagbord.dice.source import Purpose
from slagbord.errors import InputError
from slagbord.messages import Message, msg
from slagbord.vern.narration.trials import disadvantage_lines, tell_trial, trial_lines
from slagbord.vern.rules.gear import Armour, armour_penalty
from slagbord.vern.rules.initiative import InitiativeOutcome, roll_initiative
from slagbord.vern.rules.tables import MAX_NUMBER, Positive, Signed, VernRules, VernTables, default_rules
from slagbord.vern.rules.trials import (
    STANDARD_DIFFICULTY,
    Disadvantage,
    Trial,
    TrialOutcome,
    casting_trial,
    disadvantage_outside_tests,
    exhaustion,
    roll_trial,
    set_up_trial,
)

MAX_TIER = 20
REMOVED_ATTRIBUTE = ("intellekt", "intellect")

Courage = Annotated[int | None, Ask(msg("Pågangsmot")), Field(ge=0, le=MAX_NUMBER)]
Disadvantaged = Annotated[bool, Ask(msg("Ulempe"))]


class VernAction(Action[VernTables, Outcome]):
    @classmethod
    def default_rules(cls) -> VernRules:
        return default_rules()


class AttributeTest(VernAction[TrialOutcome]):
    """A test against a Vanskelighetsgrad."""

    id: ClassVar[str] = "test"
    title: ClassVar[Message] = msg("Test")
    aliases: ClassVar[tuple[str, ...]] = ("prøve",)

    modifier: Annotated[Signed, Ask(msg("Modifier"))] = 0
    difficulty: Annotated[Positive, Ask(msg("Difficulty (VG)"))] = STANDARD_DIFFICULTY
    disadvantage: Disadvantaged = False
    courage: Courage = None
    kind: Annotated[str | None, Ask(msg("What is tested"), table="tests", rare=True)] = None
    own_armour: Annotated[str | None, Ask(msg("Own armour"), table="armours", rare=True)] = None

    def checked(self, rules: Rules[Any]) -> Self:
        if folded(self.kind or "") in REMOVED_ATTRIBUTE:
            raise InputError(msg("Intellekt has been removed from the game. Test another attribute."), "kind")
        return super().checked(rules)

    def resolve(self, rules: VernRules, run: Run) -> TrialOutcome:
        return tell_trial(rules, run, self._trial(rules), msg("Success"), msg("Failure"))

    def compute_odds(self, rules: VernRules) -> tuple[list[Line], list[Measure]]:
        return trial_odds(rules, self._trial(rules))

    def _trial(self, rules: VernRules) -> Trial:
        causes = _causes(rules, self.courage, self.disadvantage)
        return self._set_up(rules, self.modifier, Armour.of(rules, self.own_armour), causes)

    def _set_up(self, rules: VernRules, score: int, armour: Armour, causes: list[Message]) -> Trial:
        kind = rules.tables.tests[self.kind] if self.kind else None
        if self.own_armour and not kind:
            raise InputError(msg("Armour hinders only tests of Smidighet. Say what kind is tested."), "kind")
        modifiers = [Modifier(kind.term if kind else msg("Modifier"), score)]
        if kind and kind.attribute == "agility":
            modifiers += armour_penalty(rules, armour, dodging=kind.dodge)
        elif self.own_armour:
            modifiers.append(Modifier(msg("Armour hinders only Smidighet"), 0))
        return set_up_trial(rules, Purpose("test", msg("Test")), modifiers, self.difficulty, causes)


class Cast(VernAction[TrialOutcome]):
    """Casting a Manekunst. A Konsentrasjonstest is the same roll."""

    id: ClassVar[str] = "cast"
    title: ClassVar[Message] = msg("Cast a spell")
    aliases: ClassVar[tuple[str, ...]] = ("manekunst", "magi", "konsentrasjonstest")

    resonance: Annotated[Signed, Ask(msg("Resonans"))] = 0
    tier: Annotated[int, Ask(msg("Trinn")), Field(ge=1, le=MAX_TIER)] = 1
    courage: Courage = None
    disadvantage: Disadvantaged = False

    def resolve(self, rules: VernRules, run: Run) -> TrialOutcome:
        return tell_trial(rules, run, self._trial(rules), msg("The spell works"), msg("The spell fails"))

    def compute_odds(self, rules: VernRules) -> tuple[list[Line], list[Measure]]:
        return trial_odds(rules, self._trial(rules))

    def _trial(self, rules: VernRules) -> Trial:
        causes = _causes(rules, self.courage, self.disadvantage)
        return casting_trial(rules, Purpose("casting", msg("Casting")), self.resonance, self.tier, causes)


class Initiative(VernAction[InitiativeOutcome]):
    """Which side starts in the phases."""

    id: ClassVar[str] = "initiative"
    title: ClassVar[Message] = msg("Initiative")
    aliases: ClassVar[tuple[str, ...]] = ("initiativ",)

    courage: Annotated[
        int | None, Ask(msg("Pågangsmot of the player who rolls"), rare=True), Field(ge=0, le=MAX_NUMBER)
    ] = None

    def resolve(self, rules: VernRules, run: Run) -> InitiativeOutcome:
        handicap = disadvantage_outside_tests(rules, self.courage)
        run.tell(self._lines(handicap))
        outcome = roll_initiative(run.dice, rules.tables.numbers.initiative_die, handicap)
        if outcome.winner == "players":
            run.say("verdict", msg("The players start"), tone="good")
        else:
            run.say("verdict", msg("The game master starts"), tone="bad")
        run.data.update(outcome._asdict(), winner=outcome.winner)
        return outcome

    def compute_odds(self, rules: VernRules) -> tuple[list[Line], list[Measure]]:
        handicap = disadvantage_outside_tests(rules, self.courage)
        outcomes = exact(roll_initiative, rules.tables.numbers.initiative_die, handicap)
        sides: dict[Hashable, Message] = {
            "players": msg("The players"),
            "game-master": msg("The game master"),
        }
        winner = Measure(("winner",), msg("Who starts"), outcomes.map(lambda each: each.winner), sides)
        return self._lines(handicap), [winner]

    @staticmethod
    def _lines(handicap: Disadvantage) -> list[Line]:
        return [
            Line(kind="note", text=msg("The higher roll starts, and a tie is rolled again.")),
            *disadvantage_lines(msg("The players' initiative"), handicap),
            *(Line(kind="modifier", text=text, value=value) for text, value in handicap.modifiers),
        ]


def _causes(rules: VernRules, courage: int | None, disadvantage: bool) -> list[Message]:
    return exhaustion(rules, courage) + ([msg("the circumstances")] if disadvantage else [])


def trial_odds(rules: VernRules, trial: Trial) -> tuple[list[Line], list[Measure]]:
    outcomes = exact(roll_trial, trial)
    return trial_lines(rules, trial), [
        Measure(("success",), msg("Success"), outcomes.map(lambda each: each.success), yes_or_no=True)
    ]
