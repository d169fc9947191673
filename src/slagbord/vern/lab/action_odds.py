"""The odds of each thing that a fighter does, from the functions that roll it at the table."""

from math import comb
from typing import NamedTuple

from slagbord.core.combat.arena import ActionResult
from slagbord.dice.distribution import Distribution
from slagbord.dice.enumerating import EnumeratingDice
from slagbord.dice.source import Dice, Purpose
from slagbord.errors import LimitError
from slagbord.messages import msg, numeral
from slagbord.vern.rules.attack import rest_on, roll_attack, shaken_after
from slagbord.vern.rules.attack_plan import AttackPlan, plan_attack
from slagbord.vern.rules.fighters import Fighter, Situation
from slagbord.vern.rules.gear import Weapon, trait_effects
from slagbord.vern.rules.impact import AttackOutcome
from slagbord.vern.rules.tables import VernRules
from slagbord.vern.rules.trials import Trial, casting_trial, roll_trial
from slagbord.vern.sheet.spells import Spell, SpellDice
from slagbord.vern.tabletop.magic.effects import spell_impact
from slagbord.vern.tabletop.procedures.victims import tests_concentration

MAX_SPELL_FALLS = 5_000
_MAGIC = Purpose("casting", msg("Casting"))


class Caster(NamedTuple):
    """A fighter with one spell. `spell` is its JSON, which can be hashed."""

    spell: str
    resonance: int
    courage: int | None
    monster: bool


class Strike(NamedTuple):
    attacker: Fighter
    weapon: Weapon
    situation: Situation


class Casting(NamedTuple):
    """One stage of a spell: it may be `tested`, and it either `lands` or is left pending."""

    caster: Caster
    shaken: bool
    tested: bool
    lands: bool
    releases: bool = False


class Spent(NamedTuple):
    """What an action does to the one who takes it."""

    wear: int = 0
    steadied: bool = False
    loaded: bool | None = None
    pending: bool | None = None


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
    shaken: bool | None = None
    loses_pending: bool = False
    loses_action: bool = False


_NO_COST, _NO_MARK = Spent(), Suffered()


def check_spell(spell: Spell) -> None:
    pool, sides, _ = SpellDice.of(str(spell.damage))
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

    def of(self, what: Strike | Casting | Spent, front: Defender | None) -> Distribution[ActionResult]:
        if isinstance(what, Spent):
            return Distribution({ActionResult(own=what): 1})
        if isinstance(what, Casting):
            return self._dice.explore(self._cast, what, front and self._as_spell_target(front))
        assert front is not None
        plan = plan_attack(self._rules, what.attacker, what.weapon, front.fighter, what.situation)
        for impact in plan.impacts:
            rest_on(self._rules, impact)
        empties = bool(trait_effects(self._rules, what.weapon, "reloads"))
        spent = Spent(
            steadied=what.attacker.shaken and plan.test is not None, loaded=False if empties else None
        )
        if front.caster:
            return self._dice.explore(
                lambda dice: self._follow(dice, plan, spent, front, roll_attack(dice, plan))
            )
        outcomes = self._dice.explore(roll_attack, plan)
        return outcomes.map(lambda outcome: self._follow(self._dice, plan, spent, front, outcome))

    def _follow(
        self, dice: Dice, plan: AttackPlan, spent: Spent, front: Defender, outcome: AttackOutcome
    ) -> ActionResult:
        """Work out all that follows from an attack."""
        own = spent._replace(wear=outcome.weapon_wear) if outcome.weapon_wear else spent
        other = self._suffered(dice, front, outcome, shaken_after(plan, outcome), by_spell=False)
        return ActionResult(
            outcome.damage, 0, None if own == _NO_COST else own, None if other == _NO_MARK else other
        )

    def _suffered(
        self, dice: Dice, front: Defender, outcome: AttackOutcome, shaken: bool, by_spell: bool
    ) -> Suffered:
        lost = [False, False]
        for place, at_stake in enumerate((front.pending, front.declared) if outcome.hit else ()):
            if (
                at_stake
                and front.caster
                and tests_concentration(self._rules, _spell(front.caster), outcome.damage, by_spell=by_spell)
            ):
                lost[place], shaken = not dice.stage(_passes, self._trial(front.caster, shaken)), False
        changed = None if shaken == front.fighter.shaken else shaken
        return Suffered(outcome.armour_wear, outcome.shield_wear, changed, *lost)

    def _as_spell_target(self, front: Defender) -> Defender:
        """Leave out the target's own spells, unless a spell can disturb them."""
        return (
            front if self._rules.option("concentration-trigger") == "any-damage" else Defender(front.fighter)
        )

    def _cast(self, dice: Dice, casting: Casting, target: Defender | None) -> ActionResult:
        tested = casting.tested and not casting.caster.monster
        works = not tested or dice.stage(_passes, self._trial(casting.caster, casting.shaken))
        pending = False if casting.releases else (works and not casting.lands) or None
        spent = Spent(steadied=tested and casting.shaken, pending=pending)
        own = None if spent == _NO_COST else spent
        if not works or target is None:
            return ActionResult(own=own)
        outcome = dice.stage(self._land, casting.caster, target.fighter._replace(shaken=False))
        other = self._suffered(dice, target, outcome, target.fighter.shaken, by_spell=True)
        return ActionResult(outcome.damage, 0, own, None if other == _NO_MARK else other)

    def _land(self, dice: Dice, caster: Caster, target: Fighter) -> AttackOutcome:
        spell = _spell(caster)
        pool, sides, _ = SpellDice.of(str(spell.damage))
        # Single faces matter only for the wear on what protects.
        faces = [dice.total(pool, sides, _MAGIC)] if spell.ignores_vern else dice.faces(pool, sides, _MAGIC)
        return spell_impact(self._rules, spell, faces, target)

    def _trial(self, caster: Caster, shaken: bool) -> Trial:
        fighter = Fighter(courage=caster.courage, shaken=shaken)
        return casting_trial(self._rules, fighter, caster.resonance, _spell(caster).tier or 1)


def _spell(caster: Caster) -> Spell:
    return Spell.model_validate_json(caster.spell)


def _passes(dice: Dice, trial: Trial) -> bool:
    return roll_trial(dice, trial).success
