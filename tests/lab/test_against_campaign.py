"""Sampled fights against fights played by the campaign's own commands, which refuse a turn out of order."""

from math import sqrt
from random import Random
from statistics import fmean, stdev

import pytest

from slagbord.core.questions import Progress
from slagbord.core.run import Run
from slagbord.core.world import World
from slagbord.lab.fight import sample_fights
from slagbord.messages import verbatim
from slagbord.omen import GAME as OMEN
from slagbord.omen.tabletop import fight as omen_fight
from slagbord.omen.tabletop.scene import Scene
from slagbord.vern import GAME as VERN
from slagbord.vern.tabletop import board
from slagbord.vern.tabletop.fight import Fight
from slagbord.vern.tabletop.library import Library
from slagbord.vern.tabletop.spells import Spell
from tests.lab.fighters import archer, caster, read, soldier, viking


class Evening:
    """A campaign's world in memory. The fighters' names follow the order in which they are listed."""

    def __init__(self, game, rules, sides, random):
        self.world, self.random = World(rules, game.tabletop, {}), random
        self.commands = game.tabletop.commands(rules)
        self.sides = [[self.world.add(each.model_copy(deep=True)) for each in side] for side in sides]

    def do(self, command_id, actor=None, **fields):
        command = self.commands[command_id](**({"actor": actor.id} if actor else {}), **fields)
        run = Run(verbatim(""), Progress(), self.random)
        command.play(self.world, run)
        if self.world.tabletop.settle:
            self.world.tabletop.settle(self.world, run)

    def enemies(self, actor):
        return self.sides[actor in self.sides[0]]


def play_vern(evening):
    world, rounds = evening.world, 0
    players, opponents = ([each.id for each in side] for side in evening.sides)
    evening.do("start-fight", players=players, opponents=opponents)
    while phase := board.phase(world):
        rounds = world.get(Fight).round
        if phase == "initiative":
            evening.do("initiative")
            continue
        turn = board.turns_now(world)[0]
        actor, target = turn.who, next(each.id for each in evening.enemies(turn.who) if not each.out)
        if turn.command == "declare":
            evening.do("declare", actor, **({"action": "cast"} if actor.spells else {}))
        elif turn.command == "reload" or (turn.command == "cast" and actor.spells[0].time == "round"):
            evening.do(turn.command, actor)
        else:
            evening.do(turn.command, actor, target=target)
    return rounds, [each.out for side in evening.sides for each in side]


def play_omen(evening):
    world, everyone = evening.world, [each for side in evening.sides for each in side]
    world.get(Scene).distance = 25
    evening.do("start-fight")
    fight = world.get(omen_fight.Fight)
    for each in everyone:
        if len(each.weapons) == 1:
            fight.of(each.id).defences, fight.of(each.id).melee = ["guard"] * (fight.turn != each.id), 1

    def going():
        return all(any(not each.is_down(world.rules) for each in side) for side in evening.sides)

    while going():
        actor = omen_fight.whose_turn(world)
        enemies = [each for each in evening.enemies(actor) if not each.is_down(world.rules)]
        if fight.of(actor.id).melee:
            evening.do("defend", actor)
            evening.do("melee", actor, target=min(enemies, key=lambda each: not fight.of(each.id).melee).id)
        else:
            evening.do("load", actor)
            evening.do("ranged", actor, target=enemies[0].id)
        if going():
            evening.do("next-turn")
    return fight.round, [each.is_down(world.rules) for each in everyone]


SHIELDED = viking(5, {"name": "Håndøks", "durability": 1}, "Stav", "Drageskjold")
CASES = [
    (
        VERN,
        play_vern,
        [
            [SHIELDED, caster(4, "immediate")],
            [viking(6, "Stridsklubbe", "Stav"), viking(4, "Armbrøst", "Stav")],
        ],
        {"trait-effects": "on"},
    ),
    (
        VERN,
        play_vern,
        [[caster(4, "round"), viking(4, "Kniv")], [{"kind": "monster", "hp": 6}, caster(3, "now", "1d4")]],
        {"fallen-caster": "lands", "initiative-frequency": "once"},
    ),
    (
        OMEN,
        play_omen,
        [
            [soldier(7, side="a"), archer(6, side="a")],
            [soldier(9, side="b", armour=1), soldier(2, 3, side="b", count=3)],
        ],
        {},
    ),
]


@pytest.mark.parametrize(("game", "play", "sides", "rulings"), CASES)
def test_the_lab_agrees_with_the_table(game, play, sides, rulings, fights=100):
    names, random = iter("ABCDEFGH"), Random(7)
    sheets = [read(game, *(each | {"name": next(names)} for each in side)) for side in sides]
    rules = game.rules().with_rulings(rulings)
    tactics = {"line": "open"} if game is VERN else {}
    sampled = sample_fights(game, rules, sheets, fights=40_000, seed=1, tactics=tactics)
    rounds, fallen = zip(*(play(Evening(game, rules, sheets, random)) for _ in range(fights)), strict=True)
    assert fmean(rounds) == pytest.approx(sampled.mean_rounds, abs=3.5 * stdev(rounds) / sqrt(fights))
    chances = [chance for side in sampled.falls for chance in side]
    for played, chance in zip(zip(*fallen, strict=True), chances, strict=True):
        assert fmean(played) == pytest.approx(chance, abs=3.5 * sqrt(chance * (1 - chance) / fights))


def test_a_campaigns_own_numbers_and_spells_reach_the_lab():
    evening = Evening(OMEN, OMEN.rules(), [read(OMEN, soldier(9, name=name)) for name in "AB"], None)
    evening.world.put(omen_fight.Procedure(action_points=3))
    rules, characters = OMEN.arena.from_campaign(evening.world)
    sides, tactics = [[each] for each in characters.values()], {"turn": "counter"}
    assert sample_fights(OMEN, OMEN.rules(), sides, fights=50, tactics=tactics).stalemate == 1
    assert sample_fights(OMEN, rules, sides, fights=50, tactics=tactics).stalemate == 0

    evening = Evening(VERN, VERN.rules(), [read(VERN, viking(9, spells=["Ild"]))], None)
    evening.world.get(Library).keep(Spell(name="Ild", damage="1d6"))
    (sheet,) = VERN.arena.from_campaign(evening.world)[1].values()
    assert sheet.spells[0].damage == "1d6"
