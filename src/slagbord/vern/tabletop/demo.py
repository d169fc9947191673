"""A small party, two bandits in its way, and more in store."""

from typing import Any

from slagbord.core.state.tabletop import Demo, adventure_files
from slagbord.core.state.templates import Spawn
from slagbord.vern.tabletop.definitions import DefineMonster, DefineSpell

_PARTY: list[dict[str, Any]] = [
    {
        "name": "Ragna",
        "base_hp": 12,
        "might": 2,
        "agility": 1,
        "weapons": "Stridsøks, Kniv",
        "armour": "Naglet Lær",
    },
    {
        "name": "Ulf",
        "base_hp": 10,
        "agility": 1,
        "awareness": 2,
        "weapons": "Kortbue, Kortsverd",
        "armour": "Lær",
    },
    {
        "name": "Siv",
        "base_hp": 12,
        "resonance": 3,
        "presence": 1,
        "weapons": "Stav",
        "armour": "Vams",
        "spells": "Blendlys, Gnist, Legende hånd, Ildstorm",
    },
]


def demo() -> Demo:
    setup = (
        DefineSpell(name="Blendlys", tier=1, time="now", effect="A flash that dazzles whoever looks at it."),
        DefineSpell(name="Gnist", tier=1, damage="1d6", ignores_vern=True),
        DefineSpell(name="Legende hånd", tier=1, healing="1d6"),
        DefineSpell(name="Ildstorm", tier=2, time="round", damage="2d6"),
        DefineMonster(name="Banditt", hp=8, vern=2, weapon=("Klubbe",)),
        DefineMonster(name="Varg", hp=6, damage_die="d6", hit_difficulty=14),
        DefineMonster(
            name="Bergtroll", hp=24, vern=7, damage_die="d12", hit_difficulty=8, dodge_difficulty=14
        ),
        Spawn(template="Banditt", count=2),
    )
    things_to_try = (
        "attack --actor Ragna --target 'Banditt 1' --odds",
        "start-fight",
        "initiative",
        "declare --actor Ragna",
        "declare --actor Ulf",
        "declare --actor Siv --spell Ildstorm",
        "declare",
    )
    return Demo("Bakholdet ved vadet", _PARTY, setup, things_to_try, adventure_files("slagbord.vern"))
