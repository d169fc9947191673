"""For each of OMEN's rulings, an example that shows what it does."""

from collections.abc import Callable, Mapping
from typing import Any

from slagbord.core.actions.odds import Measure
from slagbord.core.probes import Probe, Rehearsal, certain, odds_of
from slagbord.messages import msg
from slagbord.omen import Brew, Check, Craft, Fall, Influence, Melee, Ranged, Repair, StopBleeding
from slagbord.omen import tabletop as play
from slagbord.omen.rules.tables import OmenRules, OmenTables
from slagbord.omen.sheet.character import BREECHES
from slagbord.omen.tabletop.procedures.moving import metres_at

_WHO, _FOE = "Ada", "Bo"
_SLEEP = {"sleep": "on"}
_Measuring = Callable[[OmenRules], list[Measure]]


def _scene(rules: OmenRules, **sheet: Any) -> Rehearsal:
    return Rehearsal(rules, play.TABLETOP, {"name": _WHO, **sheet}, {"name": _FOE, "combat": 5})


def _blow_with(**weapon: int) -> _Measuring:
    armed = {"name": "Svärd", "bonus": 3, **weapon}
    return lambda rules: _scene(rules, weapons=[armed]).odds(play.MeleeAttack(actor=_WHO), "degrees")


def _crafted(rules: OmenRules) -> list[Measure]:
    scene = _scene(rules, items="Grovhantverkspaket", materials="Trä")
    scene.do(play.CraftItem(actor=_WHO, item="melee-weapon", material="wood", result="L", override="-"))
    scene.do(play.Wait(hours=16))
    return scene.odds(play.MeleeAttack(actor=_WHO), "degrees")


def _guarded(rules: OmenRules) -> list[Measure]:
    scene = _scene(rules, skills="close-combat", combat=4)
    for step in (play.StartFight(order=(_WHO, _FOE)), play.Defend(actor=_WHO), play.NextTurn()):
        scene.do(step)
    return scene.odds(play.MeleeAttack(actor=_FOE, target=_WHO), "degrees")


def _bled(rules: OmenRules) -> list[Measure]:
    scene = _scene(rules, bleeding=1)
    scene.do(play.FirstAid(actor=_WHO), 10, 10, 3)
    scene.do(play.Wait())
    return certain(msg("Skada"), scene.shown(_WHO)["damage"])


def _drugged(rules: OmenRules) -> list[Measure]:
    scene = _scene(rules, extracts={"extract": "battle-drug", "effects": "madness"})
    scene.do(play.TakeDose(actor=_WHO, extract="battle-drug"))
    return certain(msg("Kampglöd"), scene.shown(_WHO)["fervour"])


def _rested(rules: OmenRules) -> list[Measure]:
    scene = _scene(rules, fatigue=3)
    scene.do(play.Rest())
    return certain(msg("Utmattning"), scene.shown(_WHO)["fatigue"])


def _awake(hours: int, health: int, given: Mapping[str, str] = _SLEEP) -> Probe[OmenTables]:
    def measure(rules: OmenRules) -> list[Measure]:
        scene = _scene(rules, health=health)
        scene.do(play.Wait(hours=hours))
        return certain(msg("Temporary Påfrestning"), scene.shown(_WHO)["temporary"])

    about = msg("Someone with Hälsa {health} stays awake for {hours} hours.", health=health, hours=hours)
    return Probe(about, measure, given)


def _moved(rules: OmenRules) -> list[Measure]:
    return certain(msg("Metres in one Förflyttning"), round(metres_at(rules, "normal")))


def _donned(rules: OmenRules) -> list[Measure]:
    scene = _scene(rules, items={"name": "Plåt", "kind": "armour", "weight": "heavy", "armour": 3})
    return certain(msg("Rounds"), scene.do(play.Equip(actor=_WHO, item="Plåt")).get("rounds") or 0)


def _heard(rules: OmenRules) -> list[Measure]:
    noise = "loud" if rules.option("noise") == "on" else None
    return _scene(rules).odds(play.Notice(actor=_WHO, defence=5, noise=noise), "degrees")


def _loaded(rules: OmenRules) -> list[Measure]:
    scene = _scene(rules, size=2, items={"name": "Sadel", "bulk": 4})
    return certain(msg("Bulk carried"), scene.shown(_WHO)["bulk"])


def _bought(rules: OmenRules) -> list[Measure]:
    scene = _scene(rules)
    left = scene.do(play.SpendPoints(add=5))
    if rules.option("point-prices") == "on":
        left = scene.do(play.SpendPoints(buy="fumble"))
    return certain(msg("Komplikationspoäng"), left["gm_points"])


def _undressed(rules: OmenRules) -> list[Measure]:
    return certain(msg("Trevnad"), _scene(rules, conditions=[BREECHES]).shown(_WHO)["present_comfort"])


def _sailed(rules: OmenRules) -> list[Measure]:
    return certain(msg("Kilometres"), _scene(rules).do(play.Sail(ship="longship"))["km"])


_DONNING = msg("Heavy armour is put on without help.")
_SAILING = msg("A Långskepp sails for 8 hours.")

PROBES: dict[str, Probe[OmenTables]] = {
    "damage-die": Probe(
        msg("A melee attack at Värde 8 against a defence of 6."), odds_of(Melee(base=8, defence=6), "strain")
    ),
    "damage-bonus": Probe(
        msg("A melee attack at Värde 8 against a defence of 6 and Rustningsvärde 1."),
        odds_of(Melee(base=8, defence=6, armour=1), "strain"),
    ),
    "friendly-fire": Probe(
        msg("A shot into a melee, at Värde 0."), odds_of(Ranged(into_melee=True), "ally_hit")
    ),
    "shield-order": Probe(
        msg("A shot at Värde 5 at two targets with shields."),
        odds_of(Ranged(base=5, shield=True, targets=2), "strain"),
    ),
    "group-size": Probe(msg("Three shoot together, at Värde 0."), odds_of(Ranged(shooters=3), "degrees")),
    "unaimed-sharpshooter": Probe(
        msg("A Skarpskytt shoots at Värde 2 without aiming."),
        odds_of(Ranged(base=2, sharpshooter=True), "strain"),
    ),
    "throw-skill": Probe(
        msg("Someone with Närkamp throws a weapon."), odds_of(Ranged(thrown=True, skill=True), "degrees")
    ),
    "advantage-cancel": Probe(
        msg("A check with Fördel 2 against Fördel 1."),
        odds_of(Check(advantage=2, opposing_advantage=1), "degrees"),
    ),
    "mishap-below-one": Probe(
        msg("A Riskabelt check at Värde 3 against Motstånd 9."),
        odds_of(Check(base=3, resistance=9, risky=True), "mishap"),
    ),
    "negative-resistance": Probe(
        msg("Inflytande at Värde 0 with total leverage."), odds_of(Influence(leverage="total"), "degrees")
    ),
    "complication-wear": Probe(
        msg("A crafter takes a Komplikation."), odds_of(Craft(complication=True), "complication_wear")
    ),
    "repair-skill": Probe(
        msg("The same repair, first with Hantverk and then without."),
        lambda rules: [
            measure
            for untrained in (False, True)
            for measure in odds_of(Repair(untrained=untrained), "degrees")(rules)
        ],
    ),
    "repair-three-wear": Probe(
        msg("An Obrukbar item with 3 Slitage is repaired at Värde 8."),
        odds_of(Repair(base=8, wear=3, unusable=True), "degrees"),
    ),
    "repair-material": Probe(msg("A repair at Värde 0."), odds_of(Repair(), "material_spent")),
    "craft-doubling": Probe(
        msg("Crafting with a small kit and Ta sin tid."),
        odds_of(Craft(small_kit=True, take_time=True), "hours"),
    ),
    "brew-lowers": Probe(
        msg("A brew at Värde 0, from ingredients of Normal quality."), odds_of(Brew(), "quality")
    ),
    "unhurt-patient": Probe(
        msg("First aid at Värde 5, for someone who bleeds but is not Skadad."),
        odds_of(StopBleeding(base=5, patient="unhurt"), "degrees"),
    ),
    "fall-boundary": Probe(msg("A fall of 5 metres."), odds_of(Fall(height=5), "strain")),
    "helpless-fall": Probe(
        msg("A Handlöst fall of 11 metres."), odds_of(Fall(height=11, helpless=True), "strain")
    ),
    "rope-holds": Probe(
        msg("A fall of 11 metres, tied to a rope of Normal quality."),
        odds_of(Fall(height=11, rope="normal"), "rope_holds"),
    ),
    "rope-short-fall": Probe(
        msg("A fall of 2 metres, tied to a rope of Normal quality."),
        odds_of(Fall(height=2, rope="normal"), "strain"),
    ),
    "fall-strain": Probe(msg("A fall of 3 metres."), odds_of(Fall(height=3), "damage")),
    "worn-bonus": Probe(msg("A blow with a +3 sword that has 1 Slitage."), _blow_with(wear=1)),
    "crafted-bonus": Probe(msg("A blow with a newly made weapon of Normal quality."), _crafted),
    "guard-skill": Probe(msg("An attack at Kamp 5 on someone in Gard with Kamp 4 and Närkamp."), _guarded),
    "last-bleed": Probe(msg("Blodförlust is stopped after 3 rounds."), _bled),
    "madness-drug": Probe(
        msg("One dose of a Kampdrog that is also a Vansinnesdrog, with the same dice."), _drugged
    ),
    "rest-fatigue": Probe(msg("Someone with 3 Utmattning sleeps for a night."), _rested),
    "sleep": _awake(17, 10, {}),
    "sleep-pass": _awake(18, 10),
    "sleep-start": _awake(16, 10),
    "sleep-rounding": _awake(20, 9),
    "donning": Probe(_DONNING, _donned),
    "heavy-donning": Probe(_DONNING, _donned, {"donning": "on"}),
    "move-length": Probe(msg("Someone makes one Förflyttning at Normal speed."), _moved),
    "noise": Probe(msg("Vaksamhet at Värde 0 against a loud sneaker with Lönndom 5."), _heard),
    "size": Probe(msg("A blow with a +3 sword that is two sizes too large."), _blow_with(size=2)),
    "size-growth": Probe(msg("A creature of size 2 carries a saddle of bulk 4."), _loaded, {"size": "on"}),
    "point-prices": Probe(msg("The game master has 5 Komplikationspoäng, and wants a Fummel."), _bought),
    "breeches": Probe(msg("Someone with Trevnad 0 wears only breeches."), _undressed),
    "sea-travel": Probe(_SAILING, _sailed),
    "ship-speed": Probe(_SAILING, _sailed, {"sea-travel": "on"}),
}
