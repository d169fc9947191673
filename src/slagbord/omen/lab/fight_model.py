"""A turn of OMEN as the lab plays it, with odds from the checks that are rolled at the table."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Hashable, Mapping
from typing import Literal, NamedTuple

from slagbord.core.combat.arena import ActionResult, Entrant, FightAction, FightModel
from slagbord.dice.distribution import Distribution
from slagbord.errors import RuleError
from slagbord.messages import msg
from slagbord.omen.lab.kit import DISTANCE, MOST_ATTACKS, TURN, Kit, State
from slagbord.omen.rules.melee import AttackPlan
from slagbord.omen.rules.outcomes import Verdict
from slagbord.omen.rules.tables import OmenRules
from slagbord.omen.sheet.character import DOWN, DYING, OmenCharacter, stage_at
from slagbord.omen.sheet.items import Item
from slagbord.omen.tabletop.checks.matchups import (
    add_ally,
    melee_between,
    ranged_between,
    sizes_off,
    weapon_in_hand,
)
from slagbord.omen.tabletop.procedures.harm import hurt
from slagbord.omen.tabletop.state.fight import COUNTER

_BESIDE_THE_FIGHT = {"id", "name", "notes", "secret_notes", "health", "damage", "poison_damage", "fatigue"}
_ATTACKS = tuple(f"attack-{number}" for number in range(1, MOST_ATTACKS + 1))
_ENGAGED = "engaged"


class _Begin(NamedTuple):
    bleeding: int
    defences: tuple[str, ...] | None
    """If they change."""


class _Attack(NamedTuple):
    kit: Kit
    kind: Literal["melee", "shot", "crowded-shot", "stray"]


class _Harm(NamedTuple):
    strain: int = 0
    counter_strain: int = 0
    ally_hit: int = 0
    ally_strain: int = 0


class OmenFightModel(FightModel[OmenCharacter, State]):
    phases = (("begin", *_ATTACKS),)
    by_side = False
    ordered_once = True

    def __init__(self, rules: OmenRules) -> None:
        super().__init__()
        self._rules = rules
        self._kits: dict[tuple[str, str, str], Kit] = {}
        self._harms: dict[Hashable, Distribution[_Harm]] = {}
        self.notes[msg("The light is good, there is no wind, and nobody takes a Komplikation.")] = None

    def enter(self, character: OmenCharacter, tactics: Mapping[str, str]) -> Entrant[State]:
        choices = tactics[TURN.id], tactics[DISTANCE.id]
        whole = self._kit(character, choices)
        self._admit(character, whole.bow)
        if character.treatment:
            text = msg("The treatment of {name} is broken off, so the bleeding goes on.", name=character.name)
            self.notes[text] = None
        strains = range(DYING * character.health + 1)
        down_at = bisect_left(strains, DOWN, key=lambda strain: stage_at(strain, character.health))
        return Entrant(
            whole.start(),
            down_at - character.strain(self._rules),
            self._kit(character.model_copy(update={"armour": None}), choices).start(),
            whole.start(),
            character.count,
            max(1, down_at - character.temporary(self._rules)),
        )

    def independent(self, one: State, other: State) -> bool:
        return all(
            each.engaged and COUNTER not in each.defences and not each.kit.sheet.bleeding
            for each in (one, other)
        )

    def action(self, state: State, step: str, crowded: bool) -> FightAction | None:
        turn = state.turn
        if step == "begin":
            begin = _Begin(
                state.kit.sheet.bleeding, None if turn.defences == state.defences else turn.defences
            )
            return None if begin == (0, None) else FightAction(begin, "self")
        if step not in _ATTACKS[: turn.attacks]:
            return None
        if state.engaged:
            return FightAction(_Attack(state.kit, "melee"), "near")
        return FightAction(_Attack(state.kit, "crowded-shot" if crowded else "shot"), "far")

    def front(self, state: State) -> State:
        return state

    def results(self, what: _Begin | _Attack, front: State) -> Distribution[ActionResult]:
        if isinstance(what, _Begin):
            return Distribution({ActionResult(backlash=what.bleeding, own=what.defences): 1})
        rules, kit, target = self._rules, what.kit, front.kit.sheet
        if what.kind == "melee":
            melee = melee_between(kit.sheet, target, rules, front.defences)
            melee.aim = kit.in_melee.aim
            harms = self._harm_odds(melee)
            other = None if front.engaged else _ENGAGED
            return harms.map(lambda harm: ActionResult(harm.strain, harm.counter_strain, other=other))
        if what.kind == "stray":
            shot = ranged_between(kit.sheet, None, rules, (), kit.bow, kit.distance)
            add_ally(shot, target, rules)
            harms = self._harm_odds(shot, Verdict("VML", mishap=True))
            hits = Distribution({harm: weight for harm, weight in harms.weights.items() if harm.ally_hit})
            return hits.map(lambda harm: ActionResult(harm.ally_strain))
        shot = ranged_between(kit.sheet, target, rules, front.defences, kit.bow, kit.distance)
        shot.into_melee = what.kind == "crowded-shot" and front.engaged
        stray = FightAction(_Attack(kit, "stray"), "far")
        return self._harm_odds(shot).map(
            lambda harm: ActionResult(harm.strain, stray=stray if harm.ally_hit else None)
        )

    def after_action(self, state: State, own: tuple[str, ...]) -> State:
        return state._replace(defences=own)

    def after_blow(self, state: State, other: str) -> State:
        return state._replace(engaged=True)

    def in_front_line(self, state: State) -> bool:
        return state.engaged

    def next_member(self, state: State) -> State | None:
        if state.kit.sheet.count == 1:
            return None
        horde = state.kit.sheet.model_copy()
        hurt(self._rules, horde, DYING * horde.health)
        return state._replace(kit=self._kit(horde, state.kit.choices))

    def _kit(self, sheet: OmenCharacter, choices: tuple[str, str]) -> Kit:
        key = sheet.model_dump_json(exclude=_BESIDE_THE_FIGHT), *choices
        return self._kits.get(key) or self._kits.setdefault(key, Kit(self._rules, sheet, *choices))

    def _harm_odds(self, check: AttackPlan, given: Verdict | None = None) -> Distribution[_Harm]:
        """Compute the odds of the harm that a check does.

        Given the verdict, a check's consequences are independent.
        """
        key = repr(check), given
        if key not in self._harms:
            plan, parts = check.ready(self._rules), []
            for verdict, weight in ({given: 1} if given else plan.verdicts().weights).items():
                joint = {_Harm(): 1}
                for consequence in plan.consequences:
                    joint = _joined(
                        joint, consequence.names, consequence.compute_odds(Distribution({verdict: 1})).weights
                    )
                parts.append((Distribution(joint), weight))
            self._harms[key] = Distribution.mix(parts)
        return self._harms[key]

    def _admit(self, character: OmenCharacter, bow: Item | None) -> None:
        rules, name = self._rules, character.name
        if character.sleep.left and rules.ruling("sleep") == "on":
            raise RuleError(
                msg(
                    "{name} is asleep, and the lab cannot follow the ruling sleep. Wake that fighter.",
                    name=name,
                )
            )
        for weapon in filter(None, (bow, weapon_in_hand(character, rules))):
            if sizes_off(character, rules, weapon) >= len(rules.tables.drafts.size_penalties):
                raise RuleError(
                    msg("{item} is made for too different a size. Use another.", item=weapon.name)
                )


def _joined(
    so_far: Mapping[_Harm, int], names: tuple[str, ...], weights: Mapping[tuple[str | float | None, ...], int]
) -> dict[_Harm, int]:
    joint: Counter[_Harm] = Counter()
    for values, weight in weights.items():
        changes = {
            name: int(value or 0) for name, value in zip(names, values, strict=True) if name in _Harm._fields
        }
        for harm, before in so_far.items():
            joint[harm._replace(**changes)] += before * weight
    return joint
