"""The odds of each thing that a fighter does, from the functions that roll it at the table."""

from math import comb
from typing import NamedTuple

from slagbord.core.combat.arena import ActionResult
from slagbord.core.effects.model import TURN_START
from slagbord.core.rules.pools import Pool
from slagbord.dice.distribution import Distribution
from slagbord.dice.enumerating import EnumeratingDice
from slagbord.dice.source import Dice, Purpose
from slagbord.errors import LimitError
from slagbord.messages import msg, numeral
from slagbord.vern.rules.attack import Struck, conditions_after, rest_on, strike
from slagbord.vern.rules.attack_plan import AttackPlan, plan_attack
from slagbord.vern.rules.conditions import Conditions, after_gaining, after_test
from slagbord.vern.rules.effects import Moment, effects_on, given_by
from slagbord.vern.rules.fighters import Fighter, Situation
from slagbord.vern.rules.gear import Weapon, trait_effects
from slagbord.vern.rules.impact import AttackOutcome
from slagbord.vern.rules.tables import VernRules
from slagbord.vern.rules.trials import CONCENTRATION, Trial, casting_trial, roll_trial
from slagbord.vern.sheet.spells import Spell
from slagbord.vern.tabletop.magic.effects import spell_impact
from slagbord.vern.tabletop.procedures.victims import tests_concentration

MAX_SPELL_FALLS = 5_000
MAX_STACKS = 5
_MAGIC = Purpose("casting", msg("Casting"))


class Caster(NamedTuple):
    """A fighter with one spell. `spell` is its JSON, which can be hashed."""

    spell: str
    resonance: int
    fighter: Fighter


class Strike(NamedTuple):
    attacker: Fighter
    weapon: Weapon
    situation: Situation


class Casting(NamedTuple):
    """One stage of a spell: it may be `tested`, and it either `lands` or is left pending."""

    caster: Caster
    tested: bool
    lands: bool
    releases: bool = False


class Spent(NamedTuple):
    """What an action does to the one who takes it."""

    wear: int = 0
    conditions: Conditions | None = None
    loaded: bool | None = None
    pending: bool | None = None
    opened: bool = False


class RoundStart(NamedTuple):
    fighter: Fighter


class Defender(NamedTuple):
    """The target of an action.

    `caster` is given while a blow can disturb the spell that is `pending` or the one `declared`.
    """

    fighter: Fighter
    caster: Caster | None = None
    pending: bool = False
    declared: bool = False


class Suffered(NamedTuple):
    """What an action does to its target, beside the damage."""

    armour_wear: int = 0
    shield_wear: int = 0
    conditions: Conditions | None = None
    loses_pending: bool = False
    loses_action: bool = False


_NO_COST, _NO_MARK = Spent(), Suffered()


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
        self._rules = rules
        self._dice = EnumeratingDice({})

    def of(
        self, what: Strike | Casting | Spent | RoundStart, front: Defender | None
    ) -> Distribution[ActionResult]:
        if isinstance(what, Spent):
            return Distribution({ActionResult(own=what): 1})
        if isinstance(what, RoundStart):
            return Distribution({self._start_round(what.fighter): 1})
        if isinstance(what, Casting):
            return self._dice.explore(self._cast, what, front and self._as_spell_target(front))
        assert front is not None
        plan = plan_attack(self._rules, what.attacker, what.weapon, front.fighter, what.situation)
        if plan.forbidden:
            return Distribution({ActionResult(): 1})
        for impact in plan.impacts:
            rest_on(self._rules, impact)
        empties = bool(trait_effects(self._rules, what.weapon, "reloads"))
        held = after_test(self._rules, what.attacker.conditions)
        spent = Spent(conditions=_change(what.attacker, held), loaded=False if empties else None)
        if front.caster:
            return self._dice.explore(lambda dice: self._follow(dice, plan, spent, front, strike(dice, plan)))
        outcomes = self._dice.explore(strike, plan)
        return outcomes.map(lambda struck: self._follow(self._dice, plan, spent, front, struck))

    def _start_round(self, fighter: Fighter) -> ActionResult:
        effects = effects_on(self._rules, fighter, Moment((TURN_START,)))
        held = after_gaining(self._rules, fighter.conditions, given_by(effects), fighter.monster)
        spent = Spent(conditions=_change(fighter, held))
        harm = max(0, effects.total("damage") - effects.total("healing"))
        return ActionResult(backlash=harm, own=None if spent == _NO_COST else spent)

    def _follow(
        self, dice: Dice, plan: AttackPlan, spent: Spent, front: Defender, struck: Struck
    ) -> ActionResult:
        """Work out all that follows from an attack."""
        outcome = struck.outcome
        own = spent._replace(wear=outcome.weapon_wear) if outcome.weapon_wear else spent
        other = self._suffered(
            dice, front, outcome, conditions_after(self._rules, plan, struck), by_spell=False
        )
        return ActionResult(
            outcome.damage, 0, None if own == _NO_COST else own, None if other == _NO_MARK else other
        )

    def _suffered(
        self, dice: Dice, front: Defender, outcome: AttackOutcome, held: Conditions, by_spell: bool
    ) -> Suffered:
        rules, caster, lost = self._rules, front.caster, [False, False]
        for place, at_stake in enumerate((front.pending, front.declared) if outcome.hit else ()):
            if (
                at_stake
                and caster
                and tests_concentration(rules, _spell(caster), outcome.damage, by_spell=by_spell)
            ):
                fighter, tier = caster.fighter._replace(conditions=held), _spell(caster).tier or 1
                trial = casting_trial(rules, fighter, caster.resonance, tier, purpose=CONCENTRATION)
                lost[place], held = not dice.stage(_passes, trial), after_test(rules, held)
        return Suffered(outcome.armour_wear, outcome.shield_wear, _change(front.fighter, held), *lost)

    def _as_spell_target(self, front: Defender) -> Defender:
        """Leave out the target's own spells, unless a spell can disturb them."""
        return (
            front if self._rules.option("concentration-trigger") == "any-damage" else Defender(front.fighter)
        )

    def _cast(self, dice: Dice, casting: Casting, target: Defender | None) -> ActionResult:
        rules, spell, fighter = self._rules, _spell(casting.caster), casting.caster.fighter
        aimed = target.fighter if target else None
        trial = casting_trial(rules.fresh(), fighter, casting.caster.resonance, spell.tier or 1, target=aimed)
        if trial.forbidden and not casting.releases:
            return ActionResult()
        works, held = True, fighter.conditions
        if casting.tested and not fighter.monster:
            trial = casting_trial(rules, fighter, casting.caster.resonance, spell.tier or 1, target=aimed)
            works, held = dice.stage(_passes, trial), after_test(rules, held)
        lands = works and casting.lands
        if lands and target is None:
            held = after_gaining(rules, held, spell.given(rules), fighter.monster)
        pending = False if casting.releases else (works and not casting.lands) or None
        spent = Spent(conditions=_change(fighter, held), pending=pending, opened=lands and not spell.damage)
        own = None if spent == _NO_COST else spent
        if not works or target is None:
            return ActionResult(own=own)
        outcome = dice.stage(self._land, casting.caster, target.fighter) if spell.damage else AttackOutcome()
        held = after_gaining(rules, target.fighter.conditions, spell.given(rules), target.fighter.monster)
        other = self._suffered(dice, target, outcome, held, by_spell=True)
        return ActionResult(outcome.damage, 0, own, None if other == _NO_MARK else other)

    def _land(self, dice: Dice, caster: Caster, target: Fighter) -> AttackOutcome:
        spell = _spell(caster)
        pool, sides, _ = Pool.of(str(spell.damage))
        # Single faces matter only for the wear on what protects.
        faces = [dice.total(pool, sides, _MAGIC)] if spell.ignores_vern else dice.faces(pool, sides, _MAGIC)
        return spell_impact(self._rules, spell, faces, caster.fighter, target)


def _change(fighter: Fighter, held: Conditions) -> Conditions | None:
    """Give a fighter's new conditions, if they differ. Of one that stacks, the longest few are followed."""
    if held == fighter.conditions:
        return None
    ids = [each.id for each in held]
    return tuple(each for place, each in enumerate(held) if ids[place:].count(each.id) <= MAX_STACKS)


def _spell(caster: Caster) -> Spell:
    return Spell.model_validate_json(caster.spell)


def _passes(dice: Dice, trial: Trial) -> bool:
    return roll_trial(dice, trial).success
