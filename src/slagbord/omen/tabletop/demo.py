"""A small party and some foes, for trying the game at once."""

from typing import Any

from slagbord.core.state.tabletop import Demo, adventure_files
from slagbord.omen.tabletop.checks.locks import SetLock
from slagbord.omen.tabletop.scenes import SetScene

_SHEETS: list[dict[str, Any]] = [
    {
        "name": "Tyra",
        "health": 10,
        "combat": 4,
        "agility": 5,
        "spirit": 2,
        "experience": 2,
        "coins": 12,
        "skills": "Spåra, Vana, Lönndom, Vaksamhet, Spänstighet, Pricksäkerhet, Skarpskytt",
        "weapons": [
            {
                "name": "Jaktbåge",
                "bonus": 3,
                "material": "Trä",
                "weight": "medium",
                "range": 100,
                "loaded": True,
            },
            {"name": "Dolk", "bonus": 2, "material": "Järn", "weight": "light"},
        ],
        "items": [
            {"name": "Rep", "bonus": 2, "material": "Tagel", "weight": "light"},
            "Dyrkset",
            "Reseutrustning",
        ],
    },
    {
        "name": "Björn",
        "health": 14,
        "combat": 5,
        "agility": 2,
        "physique": 4,
        "experience": 2,
        "coins": 30,
        "skills": "Närkamp, Hantverk, Brutal, Noggrann",
        "armour": {"name": "Läderharnesk", "armour": 1, "material": "Läder", "weight": "light"},
        "weapons": [{"name": "Svärd", "bonus": 3, "material": "Järn", "weight": "medium", "wear": 1}],
        "items": [
            {"name": "Grovhantverkspaket", "bonus": 2, "material": "Järn", "weight": "medium"},
            "Reseutrustning",
        ],
        "materials": "3 Järn, 4 Trä",
    },
    {
        "name": "Eir",
        "health": 9,
        "combat": 2,
        "agility": 2,
        "knowledge": 5,
        "spirit": 4,
        "experience": 2,
        "coins": 18,
        "skills": "Kropp & brygder, Rykten, Förnimma, Silvertunga, "
        "Fördjupad kunskap (Extrakt), Ytlig kunskap (Runor)",
        "weapons": [{"name": "Stav", "bonus": 2, "material": "Trä", "weight": "medium"}],
        "items": [
            {"name": "Brygdpaket", "bonus": 2, "material": "Brons", "weight": "light", "batch": 2},
            "Kunskapspaket +2",
            "Läkepaket +2",
        ],
        "extracts": ["4 Medicin", "2 Gift", {"extract": "Kampdrog", "hours": 4}],
    },
    {
        "name": "Hövding",
        "kind": "npc",
        "health": 12,
        "combat": 4,
        "experience": 2,
        "armour": 1,
        "shield": True,
        "skills": "Närkamp, Beslutsam",
        "weapons": [{"name": "Yxa", "bonus": 3, "damage_bonus": 1}],
    },
    {
        "name": "Rövare",
        "kind": "npc",
        "count": 4,
        "health": 6,
        "combat": 3,
        "experience": 1,
        "weapons": "Klubba +2",
    },
    {
        "name": "Varg",
        "kind": "monster",
        "hidden": True,
        "health": 8,
        "combat": 4,
        "agility": 5,
        "skills": "Lönndom",
        "weapons": "Bett +2",
        "secret_notes": "It follows the party, and comes closer when the fire burns low.",
    },
]


def demo() -> Demo:
    return Demo(
        name="The robbers' ford",
        sheets=_SHEETS,
        setup=(
            SetScene(light="dim", fire=True, distance=25),
            SetLock(name="Kistan", difficulty="normal", trap=True),
        ),
        things_to_try=(
            "melee --actor Björn --target Hövding --odds",
            "ranged --actor Tyra --target Rövare",
            "lockpick --actor Tyra --lock Kistan",
            "repair --actor Björn --item Svärd",
            "brew --actor Eir --extract medicine --effect antidote",
            "craft --actor Björn --item shield --material wood",
            "wait --hours 18",
            "start-fight --order Björn --order Hövding --order Tyra --order Rövare --order Eir",
            "defend --actor Björn --counter",
            "next-turn",
        ),
        adventure=adventure_files("slagbord.omen"),
    )
