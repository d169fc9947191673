"""For each of Vern's rulings, an example that shows what it does."""

from typing import Any

from slagbord.core.actions.odds import Measure
from slagbord.core.probes import Probe, Rehearsal, certain, odds_of
from slagbord.messages import msg
from slagbord.vern import Attack, AttributeTest, Cast
from slagbord.vern.rules.distances import band_ends
from slagbord.vern.rules.tables import VernRules, VernTables
from slagbord.vern.tabletop import TABLETOP

_AXE = Attack(weapon="Stridsøks", might=2, armour="Kyriass")
_ABOUT_AXE = msg("A Stridsøks at Makt +2 against a Kyriass.")
_KNIFE = Attack(weapon="Kniv", vern=7)
_ABOUT_KNIFE = msg("A Kniv against Vern 7.")


def _courage(rules: VernRules) -> list[Measure]:
    scene = Rehearsal(rules, TABLETOP, {"name": "Ulf", "courage": 12})
    who: dict[str, Any] = {"actor": "Ulf"}
    return scene.odds(TABLETOP.commands(rules)["courage"](**who), "success")


PROBES: dict[str, Probe[VernTables]] = {
    "test-die": Probe(msg("A test at +0 against VG 14."), odds_of(AttributeTest(difficulty=14), "success")),
    "difficulty-tie": Probe(
        msg("A test at +0 against VG 12."), odds_of(AttributeTest(difficulty=12), "success")
    ),
    "disadvantage-form": Probe(
        msg("A test at +0 against VG 12, with Ulempe."),
        odds_of(AttributeTest(difficulty=12, disadvantage=True), "success"),
    ),
    "disadvantage-stacks": Probe(
        msg("A test at +0 against VG 12, with Ulempe and Utmattet."),
        odds_of(AttributeTest(difficulty=12, disadvantage=True, courage=6), "success"),
    ),
    "exhaustion-scope": Probe(
        msg("Someone who is Utmattet strikes with a Klubbe."),
        odds_of(Attack(weapon="Klubbe", courage=6), "damage"),
    ),
    "armour-penalty": Probe(
        msg("Someone in a Kyriass strikes with a Dolk."),
        odds_of(Attack(weapon="Dolk", own_armour="Kyriass"), "hit"),
    ),
    "spell-difficulty": Probe(
        msg("A spell of Trinn 5 at Resonans +2."), odds_of(Cast(tier=5, resonance=2), "success")
    ),
    "weapon-attribute": Probe(
        msg("A Kårde at Smidighet +2 and Makt +0."), odds_of(Attack(weapon="Kårde", agility=2), "hit")
    ),
    "blank-requirement": Probe(
        msg("A Klubbe at Makt −1."), odds_of(Attack(weapon="Klubbe", might=-1), "hit")
    ),
    "off-range": Probe(
        msg("A Slynge, one band beyond its range."), odds_of(Attack(weapon="Slynge", range="medium"), "hit")
    ),
    "damage-attribute": Probe(_ABOUT_AXE, odds_of(_AXE, "damage")),
    "wear-faces": Probe(_ABOUT_AXE, odds_of(_AXE, "weapon_wear")),
    "wear-on": Probe(_ABOUT_AXE, odds_of(_AXE, "weapon_wear", "armour_wear")),
    "wear-timing": Probe(_ABOUT_AXE, odds_of(_AXE, "damage")),
    "harmless-wear": Probe(
        msg("A Klubbe against Vern 6."), odds_of(Attack(weapon="Klubbe", vern=6), "weapon_wear")
    ),
    "ranged-wear": Probe(msg("A shot with a Kortbue."), odds_of(Attack(weapon="Kortbue"), "weapon_wear")),
    "natural-wear": Probe(
        msg("A Klubbe against a hide of Vern 2."), odds_of(Attack(weapon="Klubbe", vern=2), "armour_wear")
    ),
    "steel-on-steel": Probe(_ABOUT_KNIFE, odds_of(_KNIFE, "weapon_wear")),
    "steel-trigger": Probe(_ABOUT_KNIFE, odds_of(_KNIFE, "weapon_wear"), {"steel-on-steel": "on"}),
    "trait-effects": Probe(msg("A Kårde against Vern 2."), odds_of(Attack(weapon="Kårde", vern=2), "damage")),
    "initiative-frequency": Probe(msg("It decides whether the lead can change sides during a fight.")),
    "declaration-order": Probe(
        msg("No roll changes. The side that declares last knows what the other will do.")
    ),
    "phase-order": Probe(
        msg("No roll changes. It decides whether the side that lost initiative can shoot first.")
    ),
    "slow-spell-roll": Probe(msg("It decides whether the caster knows a round ahead that the spell works.")),
    "slow-spell-caster": Probe(
        msg("It decides whether a spell of 1 Runde costs its caster one action or two.")
    ),
    "concentration": Probe(msg("It decides whether a blow can spoil a spell of Straks.")),
    "concentration-trigger": Probe(msg("It decides whether a blow that the armour stops can spoil a spell.")),
    "fallen-caster": Probe(msg("It decides whether felling a caster stops the spell that is on its way.")),
    "range-bands": Probe(
        msg("It decides how far a bow carries when the fighters have positions."),
        lambda rules: certain(msg("Range"), band_ends(rules)[-1]),
    ),
    "courage-test": Probe(msg("A test of Pågangsmot 12."), _courage),
}
