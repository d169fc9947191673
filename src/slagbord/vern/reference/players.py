"""What Vern's rule book has beyond its chapters: rules worded for players, examples and the glossary."""

from slagbord.core.book import BookParts, Example, Term
from slagbord.core.chapters import term
from slagbord.messages import Message, msg
from slagbord.vern.rolls.attack import Attack
from slagbord.vern.rolls.trials import AttributeTest, Cast
from slagbord.vern.rules.tables import VernRules
from slagbord.vern.sheet.character import VernCharacter, usual_values


def book(rules: VernRules) -> BookParts:
    return BookParts(
        _statements(rules),
        frozenset({"test", "courage", "magic", "attack", "hit-points", "armours"}),
        _examples(rules),
        _glossary(),
        unsaid=frozenset({"trait-effects"}),
        unlisted=frozenset({"monsters"}),
        table_titles={
            "tests": msg("Tests"),
            "weapons": msg("Weapons"),
            "armours": msg("Armours"),
            "traits": msg("Weapon traits"),
            "numbers": msg("Numbers"),
            "categories": msg("Category"),
            "rarities": msg("Rarity"),
            "talents": msg("Talents"),
            "spells": msg("Spells"),
            "monsters": msg("Monsters"),
        },
    )


def _statements(rules: VernRules) -> dict[str, list[Message]]:
    usual = {name: field.default for name, field in VernCharacter.model_fields.items()} | usual_values(rules)
    return {
        "test": [
            msg("When the outcome is in doubt, the game master names an attribute and a VG, and you roll."),
            msg("Unless another is set, the VG is {difficulty}.", difficulty=usual["hit_difficulty"]),
            msg("Only the total counts: no face is a success or a failure of its own."),
        ],
        "courage": [
            msg("You begin with {amount}.", amount=usual["courage"]),
            msg("The game master calls for a test of Pågangsmot, and failing it costs you 1."),
        ],
        "magic": [
            msg("To cast a spell, test Resonans against its VG. Failing costs only the action."),
            msg("A spell cannot be dodged."),
        ],
        "round": [
            msg("Each side rolls one die for initiative, and everyone has one action in a round."),
            msg("Throws belong to Avstandskamp, and other deeds to Nærkamp."),
            msg("An action that can no longer be done is lost."),
        ],
        "attack": [
            msg("You roll both to hit and to dodge. A monster rolls nothing but its damage."),
            msg("The damage is the weapon's die less the target's Vern, and never below 0."),
        ],
        "hit-points": [
            msg(
                "Your HP is {base} plus Makt, and at least 1. At 0 you are out of the fight.",
                base=usual["base_hp"],
            ),
            msg("Rest and repairs give back all that was lost, unless the game master says otherwise."),
        ],
        "wear": [msg("At 0 Holdbarhet a weapon is useless. Worn-out armour still hinders you.")],
        "weapons": [
            msg("Where two dice are given, the first is for one hand and the second for two."),
            msg("Declare a weapon to draw it. Dropping one is free, and picking one up is an action."),
        ],
        "armours": [
            msg("You move {steps} Skritt.", steps=usual["base_steps"]),
            msg("Armour takes its Skritt off your movement, and its S.Mod off your Smidighet."),
        ],
    }


def _examples(rules: VernRules) -> dict[str, list[Example]]:
    tables, steps = rules.tables, list(rules.tables.difficulties.values())
    step = steps[len(steps) // 2]
    blades = [row for row in tables.weapons.values() if not row.range and row.id not in tables.shields]
    weapon = next((row for row in blades if row.id == "longsword"), next(iter(blades), None))
    armours = list(tables.armours.values())
    armour = armours[len(armours) // 3]
    test = msg(
        "With Makt 2, you try to force a door. The game master sets VG {difficulty}.", difficulty=step.value
    )
    found = {
        "test": [Example(test, AttributeTest(kind="might", modifier=2, difficulty=step.value))],
        "magic": [
            Example(
                msg("With Resonans 2, you cast a spell of Trinn 1."),
                Cast(resonance=2, tier=1),
                lambda data: data["success"],
            )
        ],
    }
    if weapon:
        names = {"weapon": term(weapon), "armour": term(armour)}
        found["attack"] = [
            Example(
                msg("With Makt 2 and {weapon}, you strike a foe who wears {armour}.", **names),
                Attack(weapon=weapon.id, might=2, armour=armour.id),
                lambda data: data["damage"] and data["weapon_wear"],
            ),
            Example(
                msg("A monster strikes with {weapon}. You have Smidighet 1, and wear {armour}.", **names),
                Attack(weapon=weapon.id, monster=True, dodge=True, target_agility=1, armour=armour.id),
                lambda data: data["damage"],
            ),
        ]
    return found


def _glossary() -> list[Term]:
    return [
        Term("Grunnegenskap", msg("An attribute, given as the modifier that it adds to a test."), "test"),
        Term("VG", msg("Vanskelighetsgrad: the number that a test is rolled against."), "test"),
        Term("Ulempe", msg("A disadvantage on a roll."), "disadvantage"),
        Term("Pågangsmot", msg("The will to go on. It falls with hardship."), "courage"),
        Term("Trinn", msg("A spell's tier, which sets its VG."), "magic"),
        Term("Konsentrasjonstest", msg("A caster's test to hold on to a spell when struck."), "magic"),
        Term("Unnvike", msg("The test to dodge an attack."), "attack"),
        Term("Vern", msg("Protection, which is taken off the damage of each blow."), "armours"),
        Term("HP", msg("How much damage one can take."), "hit-points"),
        Term("Slitasje", msg("Wear on weapons and armour."), "wear"),
        Term("Holdbarhet", msg("How much Slitasje a weapon can take."), "durability"),
        Term("Skritt", msg("Steps: how far one moves."), "armours"),
        Term("S.Mod", msg("What an armour does to Smidighet."), "armours"),
    ]
