"""Tells of the talents and spells that a fighter has, but that a fight as it is set up never uses."""

from collections.abc import Iterator, Mapping

from slagbord.core.effects.model import ANY_ROLL, DAMAGE, HIT, TURN_START, Effect
from slagbord.core.effects.wording import left_out_of_fights
from slagbord.core.rules.tables import lookup
from slagbord.messages import Message, msg
from slagbord.omen.lab.spells import spell_of
from slagbord.omen.lab.tactics import BEST, LIGHT, SPELL, TURN
from slagbord.omen.rules.effect_words import AIMING, ANY_SPELL, MELEE, PHYSICAL, RANGED, light_words
from slagbord.omen.rules.tables import OmenRules
from slagbord.omen.sheet.character import OmenCharacter
from slagbord.omen.sheet.effects import bearer_of

_IN_EVERY_FIGHT = {ANY_ROLL, PHYSICAL, MELEE, DAMAGE, HIT, TURN_START}


def unused(
    rules: OmenRules, sheet: OmenCharacter, tactics: Mapping[str, str], at_range: bool
) -> Iterator[Message]:
    """Name only what is certain to be left out. An effect that needs a state may yet come to bear."""
    tables, name, casts = rules.tables, sheet.name, tactics[TURN.id] == SPELL
    if (spell := spell_of(rules, sheet)) and not casts:
        yield msg(
            "{name} does not cast {spell} with these tactics. Choose the one that casts spells.",
            name=name,
            spell=spell.title,
        )
    yield from left_out_of_fights(name, bearer_of(sheet, rules))
    own = {*_IN_EVERY_FIGHT, *tables.fight_actions, *tables.defences, *([RANGED] if at_range else [])}
    own |= {ANY_SPELL, spell.id} if spell and casts else set()

    def may_bear(effect: Effect) -> bool:
        when = effect.when
        if effect.against:  # That turns on the other side's tactics.
            return not when.terrain
        return (
            effect.on in own
            and not when.terrain
            and (not when.light or not set(when.light).isdisjoint(light_words(tactics[LIGHT.id])))
            and (at_range or not when.range or MELEE in when.range)
            and (when.state != (AIMING,) or tactics[TURN.id] in ("manoeuvre", BEST))
        )

    talents = [row for each in sheet.skills if (row := lookup(tables.skills, each))]
    if at_range and sheet.has("sharpshooter") and rules.ruling("unaimed-sharpshooter") != "none":
        talents.remove(tables.skills["sharpshooter"])
    if idle := tuple(row.title for row in talents if row.effects and not any(map(may_bear, row.effects))):
        yield msg(
            "{name} gets nothing from {talents} with these tactics, this light and this distance.",
            name=name,
            talents=idle,
        )
