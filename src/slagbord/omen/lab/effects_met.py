"""Finds the effects that can come to bear in a fight, and what they make the lab keep track of."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from slagbord.core.effects.model import HIT, TURN_START, Effect
from slagbord.omen.lab.spells import conditions_from, spell_of
from slagbord.omen.rules.tables import OmenRules
from slagbord.omen.sheet.character import OmenCharacter
from slagbord.omen.sheet.effects import bearer_of

_BY_WOUNDS = {"unhurt", "wounded"}


class Bearing(NamedTuple):
    """How the effects bear on one fighter."""

    heals: bool
    needs_wounds: bool
    """More about its wounds matters than when it falls."""
    asks_for_armour: bool
    steady: bool
    """They only change numbers, and alike in every round."""


class EffectsMet:
    def __init__(self, rules: OmenRules, characters: Sequence[OmenCharacter], casting: bool = False) -> None:
        self._rules, tables = rules, rules.tables
        carried = [effect for each in characters for effect in self._carried(each)]
        given = {"prone", *(each.gives for each in carried if each.gives)}
        given |= {each.gives for each in tables.fight_actions.values() if each.gives}
        for spell in filter(None, (spell_of(rules, each) for each in characters if casting)):
            given |= conditions_from(spell)
        self._given: list[Effect] = []
        waiting = list(given)
        while waiting:
            self._given += (effects := tables.conditions[waiting.pop()].effects)
            waiting += (new := {each.gives for each in effects if each.gives} - given)
            given |= new
        everything = [*carried, *self._given]
        self._seen_by_others = _asked(everything, "target_state")
        self._asked = asked = _asked(everything, "state") | self._seen_by_others
        self.labels = {key for key in given - asked if not tables.conditions[key].effects}

    def on(self, character: OmenCharacter) -> Bearing:
        tables, effects = self._rules.tables, [*self._carried(character), *self._given]
        heals = any(each.on == TURN_START and each.healing for each in effects)
        spills = character.count > 1 and any(each.on == TURN_START and each.damage for each in effects)
        by_wounds = not _BY_WOUNDS.isdisjoint(_asked(effects, "state") | self._seen_by_others)
        changing = (
            any(term.rounds is not None for term in character.condition_terms)
            or any(each.gives for each in tables.fight_actions.values())
            or any(each.on in (TURN_START, HIT) or each.forbid for each in effects)
        )
        armour = "armoured" in self._asked or bool(character.armour and character.armour.row(tables))
        return Bearing(heals, spills or by_wounds or heals, armour, not changing)

    def _carried(self, character: OmenCharacter) -> Iterator[Effect]:
        for weapon in (None, *character.weapons):
            yield from (each.effect for each in bearer_of(character, self._rules, weapon).effects)


def _asked(effects: Iterable[Effect], circumstance: str) -> set[str]:
    return {
        word for each in effects for when in (each.when, each.unless) for word in getattr(when, circumstance)
    }
