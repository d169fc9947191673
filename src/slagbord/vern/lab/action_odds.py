"""Gives the odds of each thing that a fighter does, from the functions that roll it at the table."""

from functools import cache
from math import comb
from typing import NamedTuple

from slagbord.core.rules.pools import Pool
from slagbord.dice.distribution import Distribution
from slagbord.dice.enumerating import EnumeratingDice
from slagbord.dice.source import Dice, Purpose
from slagbord.errors import LimitError
from slagbord.messages import msg, numeral
from slagbord.vern.rules.attack import Struck, conditions_after, rest_on, strike
from slagbord.vern.rules.attack_plan import AttackPlan, plan_attack
from slagbord.vern.rules.conditions import Conditions, Given, after_gaining, after_test
from slagbord.vern.rules.fighters import Fighter, Situation
from slagbord.vern.rules.gear import Weapon
from slagbord.vern.rules.impact import AttackOutcome
from slagbord.vern.rules.tables import VernRules
from slagbord.vern.rules.trials import CONCENTRATION, Trial, casting_trial, roll_trial
from slagbord.vern.sheet.spells import Spell
from slagbord.vern.tabletop.magic.effects import roll_healing, spell_impact
from slagbord.vern.tabletop.procedures.victims import tests_concentration

MAX_SPELL_FALLS = 5_000
_MAGIC = Purpose("casting", msg("Casting"))


class Caster(NamedTuple):
    resonance: int
    fighter: Fighter


class Casting(NamedTuple):
    """One stage of a spell, which is given as JSON. It may be `tested`, and it lands unless it `waits`."""

    spell: str
    caster: Caster
    tested: bool
    waits: bool = False
    releases: bool = False


class Defender(NamedTuple):
    """The target of an action. `caster` is given while a blow can disturb the spells `at_stake`."""

    fighter: Fighter
    caster: Caster | None = None
    at_stake: tuple[tuple[str, str], ...] = ()


class Spent(NamedTuple):
    """What the dice of an action mean for the one who takes it."""

    tested: bool = False
    wear: int = 0
    gives: tuple[Given, ...] = ()
    queues: bool = False
    proven: bool = False
    """The spell that it queues needs no further test."""
    releases: bool = False


class Suffered(NamedTuple):
    """What the dice of an action mean for its target, beside the damage."""

    tested: bool = False
    armour_wear: int = 0
    shield_wear: int = 0
    gives: tuple[Given, ...] = ()
    concentration: tuple[tuple[str, bool], ...] = ()
    """For each spell that was put to the test, whether it held."""


class Rolled(NamedTuple):
    spent: Spent
    suffered: Suffered = Suffered()
    damage: int = 0
    healing: int = 0
    lands: bool = False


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
        self._rules, self._dice = rules, EnumeratingDice({})
        self._spell = cache(Spell.model_validate_json)
        self.of_attack = cache(self._of_attack)
        self.of_spell = cache(self._of_spell)

    def _of_attack(
        self, attacker: Fighter, weapon: Weapon, situation: Situation, target: Defender
    ) -> Distribution[Rolled] | None:
        """Give None for an attack that an effect forbids."""
        plan = plan_attack(self._rules, attacker, weapon, target.fighter, situation)
        if plan.forbidden:
            return None
        for impact in plan.impacts:
            rest_on(self._rules, impact)
        if target.caster:
            return self._dice.explore(lambda dice: self._follow(dice, plan, target, strike(dice, plan)))
        return self._dice.explore(strike, plan).map(lambda each: self._follow(self._dice, plan, target, each))

    def _of_spell(self, casting: Casting, target: Defender | None) -> Distribution[Rolled]:
        """Without a target, a spell that lands is on the caster."""
        return self._dice.explore(self._cast, casting, target)

    def _follow(self, dice: Dice, plan: AttackPlan, target: Defender, struck: Struck) -> Rolled:
        outcome = struck.outcome
        tested = bool(target.fighter.conditions and plan.dodge and (outcome.hit or outcome.dodged))
        suffered = Suffered(tested, outcome.armour_wear, outcome.shield_wear, struck.gives)
        if outcome.hit and target.caster:
            held = conditions_after(self._rules, plan, struck)
            suffered = suffered._replace(concentration=self._disturb(dice, target, outcome.damage, held))
        return Rolled(Spent(plan.test is not None, outcome.weapon_wear), suffered, outcome.damage)

    def _disturb(
        self, dice: Dice, target: Defender, damage: int, held: Conditions, by_spell: bool = False
    ) -> tuple[tuple[str, bool], ...]:
        rules, caster, tests = self._rules, target.caster, []
        for key, written in target.at_stake:
            if caster and tests_concentration(
                rules, spell := self._spell(written), damage, by_spell=by_spell
            ):
                fighter, held = caster.fighter._replace(conditions=held), after_test(rules, held)
                trial = casting_trial(
                    rules, fighter, caster.resonance, spell.tier or 1, purpose=CONCENTRATION
                )
                tests.append((key, dice.stage(_passes, trial)))
        return tuple(tests)

    def _cast(self, dice: Dice, casting: Casting, target: Defender | None) -> Rolled:
        rules, spell, (resonance, fighter) = self._rules, self._spell(casting.spell), casting.caster
        aimed = target.fighter if target else None if casting.waits else fighter
        spent = Spent(casting.tested and not fighter.monster, releases=casting.releases)
        reader = rules if spent.tested else rules.fresh()
        trial = casting_trial(reader, fighter, resonance, spell.tier or 1, target=aimed)
        if trial.forbidden and not casting.releases:
            return Rolled(Spent())
        if spent.tested and not dice.stage(_passes, trial):
            return Rolled(spent)
        if casting.waits:
            return Rolled(spent._replace(queues=True, proven=casting.tested))
        gives = spell.given(rules)
        if target is None:
            healing = dice.stage(roll_healing, Pool.of(spell.healing)) if spell.healing else 0
            return Rolled(spent._replace(gives=gives), healing=healing, lands=True)
        if not spell.damage:
            return Rolled(spent, Suffered(gives=gives), lands=True)
        outcome = dice.stage(self._land, casting.spell, fighter, target.fighter)
        held = after_gaining(rules, target.fighter.conditions, gives, target.fighter.monster)
        tests = self._disturb(dice, target, outcome.damage, held, by_spell=True)
        suffered = Suffered(False, outcome.armour_wear, outcome.shield_wear, gives, tests)
        return Rolled(spent, suffered, outcome.damage, lands=True)

    def _land(self, dice: Dice, written: str, caster: Fighter, target: Fighter) -> AttackOutcome:
        spell = self._spell(written)
        pool, sides, _ = Pool.of(str(spell.damage))
        # Single faces matter only for the wear on what protects.
        faces = [dice.total(pool, sides, _MAGIC)] if spell.ignores_vern else dice.faces(pool, sides, _MAGIC)
        return spell_impact(self._rules, spell, faces, caster, target)


def _passes(dice: Dice, trial: Trial) -> bool:
    return roll_trial(dice, trial).success
