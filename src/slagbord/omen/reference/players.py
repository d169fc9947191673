"""What OMEN's rule book has beyond its chapters: rules worded for players, examples and the glossary."""

from slagbord.core.book import BookParts, Example, Term
from slagbord.core.rules.tables import removed_rows
from slagbord.messages import Message, msg
from slagbord.omen import GAME
from slagbord.omen.rules.tables import OmenRules, default_rules


def book(rules: OmenRules) -> BookParts:
    shown = ["repair-skill", "friendly-fire", "fall-boundary", "unhurt-patient", "heavy-donning"]
    idle = ["unaimed-sharpshooter"] if "sharpshooter" in removed_rows(rules.tables.skills) else []
    return BookParts(
        _statements(),
        frozenset({"roll", "damage"}),
        _examples(rules),
        _glossary(),
        unsaid=frozenset((*shown, *idle)),
        unlisted=frozenset({"monsters"}),
        table_titles={
            "monsters": msg("Monsters"),
            "skills": msg("Skills and talents"),
            "attributes": msg("Attributes"),
            "checks": msg("Checks"),
            "effects": msg("Result"),
            "materials": msg("Materials"),
            "extracts": msg("Extracts"),
            "weapons": msg("Weapons"),
            "other_items": msg("Gear"),
            "check_gear": msg("Gear"),
            "kits": msg("Gear"),
        },
    )


def _statements() -> dict[str, list[Message]]:
    return {
        "roll": [
            msg("When the outcome is in doubt, roll the dice, add your Värde and take off the Motstånd."),
            msg("Whoever opposes you does not roll: their defence is a number in your Motstånd."),
        ],
        "complication": [
            msg("You can take only one on a roll. If it has several costs, the game master chooses.")
        ],
        "turns": [msg("A defence that you take up lasts until your next turn.")],
        "damage": [
            msg("The damage dice give Påfrestning: half is Skada, rounded up, and the rest Utmattning."),
            msg("Påfrestning above your Hälsa makes you Skadad, and above twice your Hälsa, Sänkt."),
        ],
        "check-ranged": [msg("You cannot shoot further than the table or the weapon reaches.")],
        "check-craft": [msg("A kit cannot work a material that is harder than the kit.")],
        "check-brew": [msg("One roll decides the whole batch.")],
        "check-repair": [msg("With a kit that is 2 Hårdhet too soft, or more, there is no repair.")],
        "check-stop-bleeding": [msg("The treatment is broken off if the helper moves, attacks or falls.")],
        "check-vigilance": [
            msg("One who sneaks has Lönndom as a defence: Smidighet, and the bonus for the skill.")
        ],
        "extracts": [msg("Roll a dose's dice once, as it is taken. No armour protects against Gift.")],
    }


def _examples(rules: OmenRules) -> dict[str, list[Example]]:
    kinds = GAME.actions(rules)

    def example(text: Message, check: str, degree: str, **values: object) -> list[Example]:
        return [Example(text, kinds[check](**values), lambda data: data.get("degree") == degree)]

    plain = {"base": 4, "skill": True, "resistance": 6}
    own = msg("Your Grundegenskap is 4, and the Motstånd is 3.")
    return {
        "roll": example(
            msg("Your Grundegenskap is 4, you have the skill, and the Motstånd is 6."), "check", "L", **plain
        ),
        "advantage": example(msg("The same roll, with one Fördel."), "check", "L", **plain, advantage=1),
        "check-melee": example(
            msg("With Kamp 4, Närkamp and a weapon of +2, you attack a foe whose defence is 7."),
            "melee",
            "DL",
            **{"base": 4, "skill": True, "gear": 2, "defence": 7, "armour": 1},
        ),
        "check-ranged": example(
            msg("With Kamp 3, Pricksäkerhet and a bow of +2, you aim once and shoot at a foe 20 m away."),
            "ranged",
            "L",
            **{"base": 3, "skill": True, "gear": 2, "aim": 1, "distance": 20},
        ),
        **{
            f"check-{key}": example(own, key, "L", base=4, resistance=3)
            for key in rules.tables.checks
            if key not in default_rules().tables.checks and key in kinds
        },
    }


def _glossary() -> list[Term]:
    return [
        Term("Framgångsslag", msg("The roll that decides whether something succeeds."), "roll"),
        Term("Grundegenskap", msg("An attribute, such as Kamp or Smidighet."), "roll"),
        Term("Grundfärdighet", msg("A skill. One has it or not."), "roll"),
        Term("Värde", msg("All that counts for you on a roll."), "roll"),
        Term("Motstånd", msg("All that counts against you on a roll."), "roll"),
        Term("Utfall", msg("The dice plus Värde, less Motstånd. It gives the degree of success."), "roll"),
        Term("Ta sin tid", msg("Spending more time on a task, for a bonus."), "roll"),
        Term("Fördel", msg("An extra die, after which one is dropped."), "advantage"),
        Term("Olycka", msg("A mishap on a roll that is Riskabelt."), "risky"),
        Term("Komplikation", msg("A better Utfall, bought at a cost."), "complication"),
        Term("Handlingspoäng", msg("What one spends on actions in a turn."), "turns"),
        Term("Påfrestning", msg("All the harm that one has taken: Skada and Utmattning together."), "damage"),
        Term("Hälsa", msg("How much Påfrestning one bears before being Skadad."), "damage"),
        Term("Skadebonus", msg("What is added to the damage dice."), "damage"),
        Term("Rustningsvärde", msg("What armour takes off the damage dice."), "damage"),
        Term("Slitage", msg("Wear, which lowers an item's quality."), "wear"),
        Term("Hårdhet", msg("How hard a material is to work."), "materials"),
        Term("Bök", msg("How much of a burden something is to carry."), "extracts"),
    ]
