"""Gives the odds of each thing that a fighter does, by playing the table's procedures down every path."""

from collections.abc import Callable
from functools import cache
from math import comb
from typing import NamedTuple, TypeAlias

from slagbord.core.combat.rehearsal import SilentRun
from slagbord.core.rules.pools import Pool
from slagbord.dice.distribution import Distribution
from slagbord.dice.enumerating import EnumeratingDice
from slagbord.dice.source import Dice
from slagbord.errors import LimitError
from slagbord.messages import msg, numeral
from slagbord.vern.narration.trials import TestCalled, Tested
from slagbord.vern.rules.attack import Struck, rest_on, roll_to_strike, strike, struck_by
from slagbord.vern.rules.attack_plan import plan_rolls
from slagbord.vern.rules.fighters import Fighter, Situation
from slagbord.vern.rules.gear import Armour, Weapon
from slagbord.vern.rules.tables import VernRules
from slagbord.vern.rules.trials import Trial, roll_trial
from slagbord.vern.sheet.spells import Spell
from slagbord.vern.tabletop.procedures.blows import follow_attack
from slagbord.vern.tabletop.procedures.changes import Change, Steady
from slagbord.vern.tabletop.procedures.spells import plan_spell, play_spell
from slagbord.vern.tabletop.procedures.stage import Stage
from slagbord.vern.tabletop.procedures.victims import Victim

MAX_SPELL_FALLS = 5_000
Changes: TypeAlias = tuple[Change, ...]
_ACTOR, _TARGET = "actor", "target"


class Party(NamedTuple):
    """A `Victim` that can be hashed. Its spells are JSON."""

    fighter: Fighter
    gear: tuple[str, ...] = ()
    resonance: int = 0
    spells: tuple[tuple[str, str], ...] = ()


class Casting(NamedTuple):
    """A spell as JSON, about to be cast or released."""

    spell: str
    caster: Party
    waits: bool = False
    releases: bool = False
    tested: bool = False


class Rolled(NamedTuple):
    """What an action does to the one who takes it and to its target. HP are counted apart."""

    own: Changes = ()
    other: Changes = ()
    healing: int = 0
    damage: int = 0
    until_hurt: Changes = ()
    """As much of `other` as comes to one who falls."""
    lands: bool = False


class _Notebook(Stage):
    """Notes the changes on one path of the dice, and tells nothing."""

    shows_faces = False

    def __init__(self, rules: VernRules, run: SilentRun, dice: Dice, target: Victim) -> None:
        super().__init__(rules, run, dice, _ACTOR)
        self._unmarked = not target.fighter.conditions
        self._own: Changes = ()
        self._other: Changes = ()
        self._until_hurt: Changes = ()
        self._healing = self._damage = 0

    def name_of(self, who: str) -> str:
        return who

    def passes(self, test: TestCalled, verdict: type[Tested]) -> bool:
        return self.dice.stage(_passes, test.trial)

    def change(self, who: str, change: Change) -> None:
        hp, rest = change.split()
        if who == _ACTOR:
            self._healing += hp
            self._own += (rest,) if rest else ()
            return
        # A test leaves one without conditions as it was, and most blows then change no state.
        if rest and not (self._unmarked and not self._other and isinstance(rest, Steady)):
            self._other += (rest,)
        if hp:
            self._damage, self._until_hurt = self._damage - hp, self._other

    def rolled(self, lands: bool = False) -> Rolled:
        return Rolled(self._own, self._other, self._healing, self._damage, self._until_hurt, lands)


def check_spell(spell: Spell) -> None:
    pool, sides, _ = Pool.of(str(spell.damage))
    if not spell.ignores_vern and (falls := comb(pool + sides - 1, pool)) > MAX_SPELL_FALLS:
        refusal = msg(
            "The dice of {spell} can fall in {size} ways, and the lab follows {limit}. Give it fewer dice.",
            spell=spell.name,
            size=numeral(f"{falls:,}"),
            limit=numeral(f"{MAX_SPELL_FALLS:,}"),
        )
        raise LimitError(refusal, "spells")


class ActionOdds:
    def __init__(self, rules: VernRules) -> None:
        self._rules, self._dice, self._run = rules, EnumeratingDice({}), SilentRun()
        self._spell = cache(Spell.model_validate_json)
        self._without_wear = cache(self._by_wear)
        self.of_attack = cache(self._of_attack)
        self.of_spell = cache(self._of_spell)

    def _of_attack(
        self, attacker: Fighter, weapon: Weapon, situation: Situation, target: Party
    ) -> Distribution[Rolled] | None:
        """Give None for an attack that an effect forbids."""
        armour = target.fighter.armour
        bare = target._replace(fighter=target.fighter._replace(armour=armour._replace(vern=0)))
        return self._without_wear(attacker, weapon._replace(durability=None), situation, bare)(weapon, armour)

    def _by_wear(
        self, attacker: Fighter, weapon: Weapon, situation: Situation, target: Party
    ) -> Callable[[Weapon, Armour], Distribution[Rolled] | None]:
        """Give an attack's odds by the wear on the gear, which changes only its impacts."""
        rules, dice, victim = self._rules, self._dice, self._victim(_TARGET, target)
        rolls = plan_rolls(rules, attacker, weapon, target.fighter, situation)
        if rolls.forbidden:
            return lambda *_: None

        def follow(struck: Struck) -> Rolled:
            notebook = _Notebook(rules, self._run, dice, victim)
            follow_attack(notebook, rolls, struck, victim)
            return notebook.rolled()

        rolled, followed = dice.explore(roll_to_strike, rolls), cache(follow)

        def odds(weapon: Weapon, armour: Armour) -> Distribution[Rolled]:
            plan = rolls.with_gear(rules, weapon, armour)
            rest_on(rules, *plan.impacts)
            # Only a caster who is struck rolls any more dice.
            if victim.spells:
                return dice.explore(lambda dice: follow(strike(dice, plan)))
            return rolled.map(lambda each: followed(struck_by(plan, each)))

        return odds

    def _of_spell(self, casting: Casting, target: Party | None) -> Distribution[Rolled]:
        """Without a target, a spell that lands is on the caster."""
        caster, spell = casting.caster, self._spell(casting.spell)
        victim = self._victim(_TARGET, target) if target else self._victim(_ACTOR, caster)
        targets = () if casting.waits else (victim,)
        plan = plan_spell(
            self._rules, caster.fighter, caster.resonance, spell, targets, tested=casting.tested
        )
        if plan.forbidden and not casting.releases:
            return Distribution({Rolled(): 1})

        def cast(dice: Dice) -> Rolled:
            notebook = _Notebook(self._rules, self._run, dice, victim)
            return notebook.rolled(play_spell(notebook, plan._replace(waits=casting.waits)))

        return self._dice.explore(cast)

    def _victim(self, who: str, party: Party) -> Victim:
        spells = {key: self._spell(written) for key, written in party.spells}
        return Victim(who, party.fighter, party.gear, party.resonance, spells)


def _passes(dice: Dice, trial: Trial) -> bool:
    return roll_trial(dice, trial).success
