"""The Norwegian and Swedish names of a sheet's keys, and values that no model checks."""

from collections.abc import Mapping

from slagbord.core.model import plain_number
from slagbord.core.rules.tables import Row, find
from slagbord.core.state.spelling import Terms
from slagbord.errors import InputError, quoted
from slagbord.messages import msg

SHEET_TERMS: Terms = {
    "base_hp": "grund-hp, grunn-hp, bas-hp, basis-hp, hp før makt",
    "hp": "hp, hp, kroppspoäng, helsepoeng",
    "max_hp": "max hp, maks hp",
    "might": "makt",
    "agility": "smidighet, smidighet, agilitet",
    "awareness": "vaksamhet, årvåkenhet, persepsjon",
    "resonance": "resonans",
    "presence": "utstrålning, utstråling, karisma",
    "attributes": "egna grundegenskaper, egne grunnegenskaper",
    "courage": "mod, pågangsmot",
    "max_courage": "max mod, maks pågangsmot, max pågangsmot",
    "base_steps": "steg, skritt",
    "weapons": "vapen, våpen, weapon",
    "two_handed": "tvåhands, tohånds",
    "armour": "rustning, rustning, armor",
    "spare_armours": "reservrustningar, reserverustninger",
    "items": "föremål, gjenstander, saker, ting",
    "spells": "besvärjelser, manekunster",
    "talents": "talanger, talenter",
    "hit_difficulty": "vg att träffa, vg for å treffe, vg",
    "dodge_difficulty": "vg att undvika, vg for å unnvike",
    "damage_die": "skada, skade, skadetärning, skadeterning",
    "ally": "följeslagare, følgesvenn",
    "damage_taken": "tagen skada, skade tatt",
    "shaken": "skakad, rystet",
    "open_numbers": "öppna värden, åpne verdier",
}
_ITEM_TERMS: Terms = {"type": "typ, type", "natural": "naturlig", "wear": "slitage, slitasje"}
WEAPON_TERMS: Terms = {
    **_ITEM_TERMS,
    "type": "vapentyp, våpentype, typ",
    "category": "kategori",
    "hands": "grepp, grep",
    "die": "skada, skade, damage, tärning, terning",
    "dice": "antal tärningar, antall terninger",
    "two_handed_die": "tvåhandsskada, tohåndsskade",
    "damage_bonus": "skadebonus",
    "attributes": "grundegenskap, grunnegenskap, ge",
    "range": "räckvidd, rekkevidde, rv",
    "requirement": "krav, makt-krav, mk, fk",
    "traits": "vapenegenskaper, våpentrekk",
    "damage_types": "skadetyp, skadetype",
    "rarity": "sällsynthet, sjeldenhet",
    "durability": "hållbarhet, holdbarhet",
    "max_durability": "max hållbarhet, maks holdbarhet",
    "place": "plats, plass",
    "loaded": "laddad, ladd",
}
ARMOUR_TERMS: Terms = {
    **_ITEM_TERMS,
    "name": "rustning",
    "armour_class": "klass, klasse",
    "max_vern": "max vern, maks vern",
    "agility": "smidighet, smidighet, s.mod",
    "steps": "steg, skritt",
}
PLAIN_ITEM_TERMS: Terms = {"count": "antal, antall"}
SPELL_TERMS: Terms = {
    "tier": "nivå, trinn",
    "time": "tid",
    "effect": "effekt",
    "damage": "skada, skade",
    "healing": "läkning, helbredelse",
    "gives": "ger, gir",
    "lasts": "varar, varer",
    "helpful": "hjälper, hjelper",
    "ignores_vern": "ignorerar vern, ignorerer vern",
}


def row_id(table: Mapping[str, Row], name: object, place: str) -> str:
    return find(table, str(name), place, place).id


def whole(value: object, place: str, highest: int) -> int:
    """For a derived number, which no model checks."""
    text, _, decimals = str(plain_number(value)).removeprefix("+").partition(".")
    if decimals.strip("0") or not (text.isdecimal() and len(text) < 20 and int(text) <= highest):
        fault = msg(
            "{key}: “{given}” will not do. Give a whole number from 0 to the limit, {limit}.",
            key=place,
            given=quoted(value),
            limit=highest,
        )
        raise InputError(fault, place)
    return int(text)
