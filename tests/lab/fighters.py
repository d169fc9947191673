"""Short ways to ask the lab about sheets that are written as dictionaries."""

from slagbord.core.actions.questions import Progress
from slagbord.core.actions.run import Run
from slagbord.lab.duel import solve_duel
from slagbord.lab.fight import sample_fights
from slagbord.messages import verbatim


def read(game, *sheets):
    return [game.tabletop.sheet.from_sheet({"name": "Nemo", **each}, game.rules()) for each in sheets]


def duel(game, first, second, rulings=(), **options):
    return solve_duel(game, game.rules().with_rulings(dict(rulings)), *read(game, first, second), **options)


def fight(game, *sides, rulings=(), seed=1, fights=20_000, **options):
    rules = game.rules().with_rulings(dict(rulings))
    return sample_fights(
        game, rules, [read(game, *side) for side in sides], seed=seed, fights=fights, **options
    )


def endings(result):
    return [*result.wins, result.draw, result.stalemate]


def viking(hp, /, *weapons, **more):
    return {"base_hp": hp - 2, "might": 2, "agility": 1, "awareness": 2, "weapons": list(weapons), **more}


def caster(hp, time, damage="2d6", **more):
    return viking(hp, resonance=2, spells=[{"name": "Ild", "damage": damage, "time": time}], **more)


def soldier(health, combat=5, **more):
    weapons = [{"name": "Svärd", "bonus": 3}]
    return {"health": health, "combat": combat, "skills": ["Närkamp"], "weapons": weapons, **more}


def archer(health, **more):
    bow = {"name": "Båge", "kind": "ranged-weapon", "bonus": 4}
    return {"health": health, "combat": 5, "weapons": [bow, {"name": "Dolk", "bonus": 2}], **more}


class Unworded(Run):
    """A run at the table whose report nobody reads."""

    def __init__(self, random):
        super().__init__(verbatim(""), Progress(), random)

    def tell(self, lines):
        pass
