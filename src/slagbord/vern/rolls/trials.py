"""Makes the plans of a test, a casting and initiative from typed-in numbers."""

from collections.abc import Hashable
from dataclasses import replace
from typing import Annotated, Any, ClassVar, Self, TypeVar

from pydantic import Field

from slagbord.core.actions.action import Action, Outcome
from slagbord.core.actions.events import narrated
from slagbord.core.actions.inputs import Ask, Inputs, Prompt
from slagbord.core.actions.odds import Measure
from slagbord.core.actions.report import Line, Modifier
from slagbord.core.actions.run import Run
from slagbord.core.rules.rulings import Rules
from slagbord.core.rules.tables import folded
from slagbord.dice.enumerating import exact
from slagbord.errors import InputError
from slagbord.messages import Message, msg
from slagbord.vern.narration.trials import (
    InitiativeCalled,
    InitiativeWon,
    SpellTested,
    TestCalled,
    tell_trial,
)
from slagbord.vern.rules.fighters import Fighter
from slagbord.vern.rules.gear import Armour
from slagbord.vern.rules.house_rows import MAX_TIER
from slagbord.vern.rules.initiative import InitiativeOutcome, roll_initiative
from slagbord.vern.rules.tables import MAX_NUMBER, Positive, Signed, VernRules, VernTables, default_rules
from slagbord.vern.rules.trials import (
    CIRCUMSTANCES,
    STANDARD_DIFFICULTY,
    Disadvantage,
    Trial,
    TrialOutcome,
    attribute_trial,
    casting_trial,
    initiative_handicap,
    roll_trial,
)

REMOVED_ATTRIBUTE = ("intellekt", "intellect")

Courage = Annotated[int | None, Ask(msg("Pågangsmot")), Field(ge=0, le=MAX_NUMBER)]
Disadvantaged = Annotated[bool, Ask(msg("Ulempe"))]


V = TypeVar("V")


class Keywords(Inputs):
    """Inputs that are laid over what is known already: a keyword that is set wins."""

    def _own(self, field: str, known: V) -> V:
        typed: Any = getattr(self, field) if field in self.model_fields_set else None
        return known if typed is None else typed

    def _roller(self, rules: VernRules, known: Fighter) -> Fighter:
        """Lay the keywords about the one who rolls over a fighter."""
        armour = self._own("own_armour", "")
        return known._replace(
            courage=self._own("courage", known.courage),
            armour=Armour.of(rules, armour) if armour else known.armour,
        )

    @classmethod
    def prompts(cls, rules: Rules[Any]) -> list[Prompt]:
        """List the fields, with the standard VG of the rules in use as the default."""
        standard = rules.tables.numbers.standard_difficulty
        return [
            replace(each, default=standard) if each.name.endswith("difficulty") and each.default else each
            for each in super().prompts(rules)
        ]

    def _difficulty(self, rules: VernRules) -> int:
        return self._own("difficulty", rules.tables.numbers.standard_difficulty)

    def _causes(self) -> list[Message]:
        return [CIRCUMSTANCES] if self._own("disadvantage", False) else []


class VernAction(Action[VernTables, Outcome], Keywords):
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
        return tell_trial(run, TestCalled(rules, self._trial(rules, Fighter(), 0)))

    def compute_odds(self, rules: VernRules) -> tuple[list[Line], list[Measure]]:
        return trial_odds(TestCalled(rules, self._trial(rules, Fighter(), 0)))

    def _trial(self, rules: VernRules, fighter: Fighter, score: int) -> Trial:
        kind = rules.tables.tests[self.kind] if self.kind else None
        if self.own_armour and not kind:
            raise InputError(msg("Armour hinders only tests of Smidighet. Say what kind is tested."), "kind")
        idle = self.own_armour and kind and kind.attribute != "agility"
        others = [Modifier(msg("Armour hinders only Smidighet"), 0)] if idle else []
        fighter, score = self._roller(rules, fighter), self._own("modifier", score)
        return attribute_trial(rules, fighter, kind, score, self._difficulty(rules), self._causes(), others)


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
        return tell_trial(run, self._test(rules), SpellTested)

    def compute_odds(self, rules: VernRules) -> tuple[list[Line], list[Measure]]:
        return trial_odds(self._test(rules))

    def _test(self, rules: VernRules) -> TestCalled:
        fighter = self._roller(rules, Fighter())
        return TestCalled(rules, casting_trial(rules, fighter, self.resonance, self.tier, self._causes()))


class Initiative(VernAction[InitiativeOutcome]):
    """Which side starts in the phases."""

    id: ClassVar[str] = "initiative"
    title: ClassVar[Message] = msg("Initiative")
    aliases: ClassVar[tuple[str, ...]] = ("initiativ",)

    courage: Annotated[
        int | None, Ask(msg("Pågangsmot of the player who rolls"), rare=True), Field(ge=0, le=MAX_NUMBER)
    ] = None

    def resolve(self, rules: VernRules, run: Run) -> InitiativeOutcome:
        return tell_initiative(rules, run, initiative_handicap(rules, Fighter(courage=self.courage)))

    def compute_odds(self, rules: VernRules) -> tuple[list[Line], list[Measure]]:
        return initiative_odds(rules, initiative_handicap(rules, Fighter(courage=self.courage)))


def tell_initiative(rules: VernRules, run: Run, handicap: Disadvantage) -> InitiativeOutcome:
    run.emit(InitiativeCalled(handicap))
    outcome = roll_initiative(run.dice, rules.tables.numbers.initiative_die, handicap)
    run.emit(InitiativeWon(outcome.winner))
    run.data.update(outcome._asdict(), winner=outcome.winner)
    return outcome


def initiative_odds(rules: VernRules, handicap: Disadvantage) -> tuple[list[Line], list[Measure]]:
    outcomes = exact(roll_initiative, rules.tables.numbers.initiative_die, handicap)
    sides: dict[Hashable, Message] = {"players": msg("The players"), "game-master": msg("The game master")}
    winner = Measure(("winner",), msg("Who starts"), outcomes.map(lambda each: each.winner), sides)
    return narrated(InitiativeCalled(handicap)), [winner]


def trial_odds(test: TestCalled) -> tuple[list[Line], list[Measure]]:
    success = exact(roll_trial, test.trial).map(lambda each: each.success)
    return narrated(test), [Measure(("success",), msg("Success"), success, yes_or_no=True)]
