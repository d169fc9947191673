"""Avståndsanfall: shots and throws, hordes, shields, Långskott and shots into melee."""

from dataclasses import dataclass

from slagbord.core.effects.matching import NOBODY, Active, Bearer
from slagbord.dice.source import Dice, Purpose
from slagbord.errors import RuleError
from slagbord.messages import counted, msg, signed
from slagbord.omen.rules.damage import HARM, DamageDice, split
from slagbord.omen.rules.effect_terms import Meeting, with_talent
from slagbord.omen.rules.effect_words import BYSTANDER, FAR, LONG_SHOT, NEAR, RANGED, THROWN
from slagbord.omen.rules.melee import AttackPlan
from slagbord.omen.rules.outcomes import Consequence, Values, Verdict
from slagbord.omen.rules.results import printed_number
from slagbord.omen.rules.roll import Terms
from slagbord.omen.rules.tables import OmenRules

_FRIENDLY_FIRE = Purpose("stray-shot", msg("Is an ally hit?"))
_ALLY_DAMAGE = Purpose("ally-damage", msg("Damage dice on the ally"))


def group_level(rules: OmenRules, size: int) -> int:
    """Give the Antalsnivå: the index of the group's row in the Antal table."""
    sizes = [row.size for row in rules.tables.shooting.numbers]
    level = max(sum(each <= size for each in sizes) - 1, 0)
    between_rows = sizes[level] < size < sizes[-1]
    return level + 1 if between_rows and rules.ruling("group-size") == "row-above" else level


@dataclass(kw_only=True)
class RangedPlan(AttackPlan):
    id: str = "ranged"
    distance: float | None = None
    nearest_if_unknown: bool = False
    """Without a distance, the nearest row of the table applies."""
    shooters: int = 1
    targets: int = 1
    thrown: bool = False
    wind: bool = False
    moving: bool = False
    shield: bool = False
    into_melee: bool = False
    sharpshooter: bool | None = None
    """A keyword that gives or takes the talent, whatever the bearer has."""
    weapon_range: float | None = None
    ally_armour: int = 0
    ally_shield: bool = False
    ally_effects: Bearer = NOBODY

    def range_words(self, rules: OmenRules) -> tuple[str, ...]:
        words = [RANGED, LONG_SHOT] if self._is_long_shot else [RANGED]
        if self.distance is not None or self.nearest_if_unknown:
            words.append(NEAR if (self.distance or 0) <= rules.tables.shooting.distances[0].metres else FAR)
        return tuple(words)

    def meeting(self, rules: OmenRules) -> Meeting:
        doer, receiver, circumstances, _ = super().meeting(rules)
        doer = with_talent(doer, rules.tables.skills["sharpshooter"], self.sharpshooter)
        weapon = (*circumstances.get("weapon", ()), *[THROWN] * self.thrown)
        return Meeting(doer, receiver, {**circumstances, "weapon": weapon})

    def _astray(self, meeting: Meeting) -> Meeting:
        ally = self.ally_effects._replace(states=self.ally_effects.states | {BYSTANDER})
        return meeting._replace(receiver=ally)

    def given_on_hit(self, rules: OmenRules) -> dict[str, list[Active]]:
        return super().given_on_hit(rules) | {"ally_strain": self._astray(self.meeting(rules)).given_on_hit()}

    @property
    def _is_long_shot(self) -> bool:
        return self.weapon_range is not None and (self.distance or 0) * 2 > self.weapon_range

    @property
    def is_risky(self) -> bool:
        return self.risky or self.into_melee

    def skill_term(self, rules: OmenRules, terms: Terms) -> None:
        if not self.thrown:
            super().skill_term(rules, terms)
        elif rules.ruling("throw-skill") == "close-combat":
            terms.add(rules.tables.skills["close-combat"].title, rules.tables.roll.skill_bonus)
        else:
            terms.notes.append(msg("Pricksäkerhet adds nothing to a throw."))

    def own_terms(self, rules: OmenRules, terms: Terms) -> None:
        shooting = rules.tables.shooting
        self._distance_term(rules, terms)
        self.attack_terms(rules, terms, msg("Sikta"))
        ours, theirs = (
            shooting.numbers[group_level(rules, size)].bonus for size in (self.shooters, self.targets)
        )
        terms.add(msg("Antal: {size} shooters", size=self.shooters), ours)
        terms.resist(msg("Antal: {size} targets", size=self.targets), min(ours, theirs))
        if theirs > ours:
            terms.target_notes.append(
                msg("The targets' Antal bonus is held to the shooters' +{bonus}.", bonus=ours)
            )
        terms.resist(msg("Wind"), shooting.wind * self.wind)
        terms.resist(msg("The target runs sideways"), shooting.moving * self.moving)

    def consequences(self, rules: OmenRules, terms: Terms) -> list[Consequence]:
        row, shooting = self.row(rules), rules.tables.shooting
        bonus = self.damage_bonus + self._long_shot(rules, terms)
        more, advantage = (meeting := self.meeting(rules)).damage(terms)
        more += self._unaimed_sharpshooting(rules, meeting.doer, terms)
        shot = stray = DamageDice.under(rules, bonus + more, self.armour, advantage)
        before, halvings, after = self._reductions(rules, terms)
        stray_faces = shooting.friendly_fire[rules.ruling("friendly-fire")] if self.into_melee else ()
        if self.into_melee:
            more, advantage = self._astray(meeting).damage(Terms())
            stray = DamageDice.under(rules, bonus + more, self.ally_armour, advantage)

        def aim(dice: Dice, verdict: Verdict) -> tuple[bool, int]:
            """Decide whether it is an ally who is hit, and with how many dice."""
            may_stray = verdict.mishap and stray_faces
            strays_as = stray_faces[dice.die(len(stray_faces), _FRIENDLY_FIRE) - 1] if may_stray else ""
            return bool(strays_as), printed_number(row, strays_as or verdict.degree, "damage_dice")

        def land(dice: Dice, hit: tuple[bool, int]) -> Values:
            on_ally, count = hit
            if on_ally:
                strain = stray.strain(dice, count, _ALLY_DAMAGE)
                return (0, 0, 0, 0, True, max(0, strain - shooting.shield * self.ally_shield))
            strain = max(0, (max(0, shot.strain(dice, count) - before) >> halvings) - after)
            return (count, strain, *split(strain), False, 0)

        return [Consequence((*HARM, "ally_hit", "ally_strain"), land, lead=aim)]

    def _distance_term(self, rules: OmenRules, terms: Terms) -> None:
        if self.distance is None and not self.nearest_if_unknown:
            terms.notes.append(msg("No distance was given, so it adds no Motstånd."))
            return
        if self.distance is None:
            terms.notes.append(msg("No distance is known, so the shortest counts."))
        bands, distance = rules.tables.shooting.distances, self.distance or 0
        reach = longest_shot(rules, self.weapon_range)
        if distance > reach:
            raise RuleError(
                msg("{distance} m is out of range. Get within {reach} m.", distance=distance, reach=reach),
                "distance",
            )
        band = next(band for band in bands if distance <= band.metres)
        terms.resist(msg("Distance: within {metres} m", metres=band.metres), band.resistance)

    def _long_shot(self, rules: OmenRules, terms: Terms) -> int:
        if not self._is_long_shot:
            return 0
        bonus = rules.tables.shooting.long_shot_bonus
        terms.notes.append(
            msg("Långskott, beyond half the weapon's range: Skadebonus {bonus}.", bonus=signed(bonus))
        )
        return bonus

    def _unaimed_sharpshooting(self, rules: OmenRules, shooter: Bearer, terms: Terms) -> int:
        """Give what a ruling adds to the talent's own effect, which needs Sikta."""
        talent = rules.tables.skills["sharpshooter"].title
        if self.aim or all(each.label != talent for each in shooter.effects):
            return 0
        if rules.ruling("unaimed-sharpshooter") == "none":
            terms.notes.append(msg("Skarpskytt adds nothing without Sikta."))
            return 0
        bonus = rules.tables.shooting.unaimed_sharpshooter_bonus
        terms.notes.append(msg("{source}: Skadebonus {bonus}.", source=talent, bonus=signed(bonus)))
        return bonus

    def _reductions(self, rules: OmenRules, terms: Terms) -> tuple[int, int, int]:
        """Give what comes off the Påfrestning first, how often it is then halved, and what comes off last."""
        shield = rules.tables.shooting.shield * self.shield
        halvings = max(0, group_level(rules, self.targets) - group_level(rules, self.shooters))
        if shield:
            terms.target_notes.append(msg("The shield takes {amount} off the Påfrestning.", amount=shield))
        if halvings:
            terms.target_notes.append(
                counted(
                    "The targets are {count} Antal level ahead: the Påfrestning is halved, rounding down.",
                    "The targets are {count} Antal levels ahead: each halves the Påfrestning, rounding down.",
                    halvings,
                )
            )
        if shield and halvings and rules.ruling("shield-order") == "after-halving":
            return 0, halvings, shield
        return shield, halvings, 0


def longest_shot(rules: OmenRules, weapon_range: float | None) -> float:
    last = rules.tables.shooting.distances[-1].metres
    return min(last, weapon_range or last)
