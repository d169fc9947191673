"""Defines where a blow or a spell is played. Its procedure is the same at the table and in the lab."""

from abc import ABC, abstractmethod
from collections.abc import Iterable

from slagbord.core.actions.run import Run
from slagbord.dice.source import Dice
from slagbord.vern.narration.trials import TestCalled, Tested, tell_trial
from slagbord.vern.rules.tables import VernRules
from slagbord.vern.sheet.spells import Spell
from slagbord.vern.tabletop.procedures.changes import Change
from slagbord.vern.tabletop.procedures.victims import Victim, spells_at_stake
from slagbord.vern.tabletop.state.fight import Declaration, VernWorld


class Stage(ABC):
    """Rolls a procedure's dice and takes its changes. Fighters go by their ids."""

    shows_faces = True
    """Each die is rolled by itself, also where only the sum counts."""

    def __init__(self, rules: VernRules, run: Run, dice: Dice, actor: str) -> None:
        self.rules, self.run, self.dice, self.actor = rules, run, dice, actor

    @abstractmethod
    def name_of(self, who: str) -> str: ...

    @abstractmethod
    def passes(self, test: TestCalled, verdict: type[Tested]) -> bool: ...

    @abstractmethod
    def change(self, who: str, change: Change) -> None: ...

    def at_stake(self, victim: Victim) -> Iterable[tuple[str, Spell]]:
        """List the spells that were at stake when the roll began, and still are."""
        return victim.spells.items()


class Table(Stage):
    """Tells of each test, and changes the sheets at once."""

    def __init__(self, world: VernWorld, run: Run, actor: str, action: Declaration) -> None:
        super().__init__(world.rules, run, run.dice, actor)
        self._world, self._action = world, action

    def name_of(self, who: str) -> str:
        return self._world.characters[who].name

    def passes(self, test: TestCalled, verdict: type[Tested]) -> bool:
        return tell_trial(self.run, test, verdict).success

    def change(self, who: str, change: Change) -> None:
        action = self._action if who == self.actor else None
        change.apply(self._world, self.run, self._world.characters[who], action)

    def at_stake(self, victim: Victim) -> Iterable[tuple[str, Spell]]:
        now = spells_at_stake(self._world, self._world.characters[victim.id])
        return [(key, spell) for key, spell in now.items() if victim.spells.get(key) == spell]
