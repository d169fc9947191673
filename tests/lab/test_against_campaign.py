"""The lab against fights played by the campaign's own commands, which refuse a turn out of order."""

from collections import Counter
from math import prod, sqrt
from random import Random
from statistics import fmean, stdev

import pytest

from slagbord.core.state.world import World
from slagbord.lab.duel import solve_duel
from slagbord.lab.fight import sample_fights
from slagbord.omen import GAME as OMEN
from slagbord.omen.tabletop.state import fight as omen_fight
from slagbord.vern import GAME as VERN
from slagbord.vern.sheet.spells import KnownSpell
from slagbord.vern.tabletop.procedures import turns
from slagbord.vern.tabletop.state.fight import FightState
from slagbord.vern.tabletop.state.library import Library
from tests.lab.fighters import Unworded, archer, caster, read, soldier, viking


class Evening:
    """A campaign's world in memory. The fighters' names follow the order in which they are listed."""

    def __init__(self, game, rules, sides, random):
        self.world, self.random = World(rules, game.tabletop, {}), random
        self.tabletop, self.commands = game.tabletop, game.tabletop.commands(rules)
        self.sides = [[self.world.add(each.model_copy(deep=True)) for each in side] for side in sides]

    def do(self, command_id, actor=None, **fields):
        command = self.commands[command_id](**({"actor": actor.id} if actor else {}), **fields)
        run = Unworded(self.random)
        command.play(self.world, run)
        if self.tabletop.settle:
            self.tabletop.settle(self.world, run)

    def enemies(self, actor):
        return self.sides[actor in self.sides[0]]


def play_vern(evening, last_round=None):
    world, rounds = evening.world, 0
    players, opponents = ([each.id for each in side] for side in evening.sides)
    evening.do("start-fight", players=players, opponents=opponents)
    while phase := turns.phase(world):
        rounds = world.get(FightState).round
        if last_round and rounds > last_round:
            break
        if phase == "initiative":
            evening.do("initiative")
            continue
        turn = turns.turns_now(world)[0]
        actor, target = turn.who, next(each.id for each in evening.enemies(turn.who) if not each.out)
        if turn.command == "declare":
            evening.do("declare", actor, **({"action": "cast"} if actor.spells else {}))
        elif turn.command == "reload" or (turn.command == "cast" and actor.spells[0].time == "round"):
            evening.do(turn.command, actor)
        else:
            evening.do(turn.command, actor, target=target)
    return rounds, [each.out for side in evening.sides for each in side]


def play_omen(evening, last_round=None):
    world, everyone = evening.world, [each for side in evening.sides for each in side]
    evening.do("start-fight")
    fight, first = world.get(omen_fight.FightState), omen_fight.whose_turn(world)
    for each in sorted(everyone, key=lambda each: each.team == first.team):
        if each is not first:
            evening.do("move", each, to=first.id, override="All begin in one Närstrid")

    def going():
        return all(any(not each.is_down(world.rules) for each in side) for side in evening.sides)

    while going() and not (last_round and fight.round > last_round):
        actor = omen_fight.whose_turn(world)
        enemies = [each for each in evening.enemies(actor) if not each.is_down(world.rules)]
        evening.do("melee", actor, target=enemies[0].id)
        if going():
            evening.do("defend", actor)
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
        VERN,
        play_vern,
        [[caster(6, "round", "3d6")], [caster(6, "now", "1d2")]],
        {"concentration-trigger": "any-damage"},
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
    sheets, random = named(game, *sides), Random(7)
    rules = game.rules().with_rulings(rulings)
    tactics = {"line": "open"} if game is VERN else {"distance": "melee"}
    sampled = sample_fights(game, rules, sheets, fights=40_000, seed=1, tactics=tactics)
    rounds, fallen = zip(*(play(Evening(game, rules, sheets, random)) for _ in range(fights)), strict=True)
    assert fmean(rounds) == pytest.approx(sampled.mean_rounds, abs=3.5 * stdev(rounds) / sqrt(fights))
    chances = [chance for side in sampled.falls for chance in side]
    for played, chance in zip(zip(*fallen, strict=True), chances, strict=True):
        assert fmean(played) == pytest.approx(chance, abs=3.5 * sqrt(chance * (1 - chance) / fights))


class EveryPath:
    """Stands in for `Random`, and leads a fight down each of its branches in turn.

    `alike` gives, by the die's sides, throws that each stand for all those with the same effect, and their
    chances. Other dice show every face.
    """

    def __init__(self, alike):
        self.alike, self.path = alike, []

    def randrange(self, sides):
        if not self.faces:
            if self.depth == len(self.path):
                throws = self.alike.get(sides) or {(face + 1,): 1 / sides for face in range(sides)}
                self.path.append(list(throws.items()))
            self.faces, self.depth = list(self.path[self.depth][0][0]), self.depth + 1
        return self.faces.pop(0) - 1

    def endings(self, game, play, sheets, last_round=None):
        """The exact chance of each last round and set of fallen."""
        found = Counter()
        while not found or self.path:
            self.depth, self.faces = 0, []
            rounds, fallen = play(Evening(game, game.rules(), sheets, self), last_round)
            found[rounds, tuple(fallen)] += prod(fork[0][1] for fork in self.path)
            while self.path and len(self.path[-1]) == 1:
                self.path.pop()
            if self.path:
                self.path[-1].pop(0)
        assert found.total() == pytest.approx(1)
        return found


def named(game, *sides):
    names = iter("ABCDEFGH")
    return [read(game, *(each | {"name": next(names)} for each in side)) for side in sides]


def unerring(hp, weapon):
    """It never misses and never dodges, so only the order, the targets and the damage decide."""
    return viking(hp, {"name": weapon, "die": 2}, might=11, base_hp=hp - 11, awareness=11, agility=-9)


SURE_TESTS = {20: {(10,): 1}, 6: {(6, 1): 1 / 2, (1, 6): 1 / 2}}
# With Resonans +1, a spell of Trinn 1 works on half of the faces.
EVEN_TESTS = SURE_TESTS | {20: {(1,): 1 / 2, (20,): 1 / 2}}
SPELL = {"resonance": 1, "spells": [{"name": "Ild", "damage": "1d2", "time": "immediate"}]}
# Against a Gard of equals, 2T10 of 6 or less deals no dice. With SB 2, any die fells a fighter of Hälsa 1.
HIT_OR_MISS = {10: {(1, 1): 15 / 100, (10, 10): 85 / 100}, 6: {(1,): 1}}


def frail(side, **more):
    return soldier(1, side=side, weapons=[{"name": "Svärd", "bonus": 3, "damage_bonus": 2}], **more)


def test_a_sampled_fight_agrees_with_every_path_at_the_table(fights=400_000):
    sheets = named(
        VERN, [unerring(2, "Klubbe"), unerring(2, "Kortbue")], [unerring(1, "Klubbe"), unerring(3, "Kniv")]
    )
    exact = EveryPath(SURE_TESTS).endings(VERN, play_vern, sheets)
    sampled = sample_fights(
        VERN, VERN.rules(), sheets, fights=fights, seed=1, tactics={"line": "open"}, workers=1
    )
    falls = [sum(chance for (_, out), chance in exact.items() if out[who]) for who in range(4)]
    rounds = [sum(chance for (last, _), chance in exact.items() if last == at) for at in range(1, 9)]
    margin = 2 / sqrt(fights)
    assert [*sampled.falls[0], *sampled.falls[1]] == pytest.approx(falls, abs=margin)
    assert [*sampled.rounds, *[0] * 8][:8] == pytest.approx(rounds, abs=margin)


@pytest.mark.parametrize(
    ("game", "play", "alike", "pair", "last_round"),
    [
        (VERN, play_vern, SURE_TESTS, [unerring(2, "Armbrøst"), unerring(3, "Klubbe")], 3),
        (VERN, play_vern, EVEN_TESTS, [unerring(2, "Kniv") | SPELL, unerring(1, "Kortbue")], 1),
        (OMEN, play_omen, HIT_OR_MISS, [frail("a", count=3), frail("b", count=2)], 3),
    ],
)
def test_a_solved_duel_equals_every_path_at_the_table(game, play, alike, pair, last_round):
    sheets = named(game, *([each] for each in pair))
    exact = EveryPath(alike).endings(game, play, sheets, last_round)
    solved = solve_duel(game, game.rules(), sheets[0][0], sheets[1][0])
    rounds = [exact[at, (True, False)] + exact[at, (False, True)] for at in range(1, last_round + 1)]
    assert [*solved.rounds, 0, 0][:last_round] == pytest.approx(rounds, abs=1e-9)
    assert sum(rounds) > 0.5


def test_a_campaigns_own_numbers_and_spells_reach_the_lab():
    evening = Evening(OMEN, OMEN.rules(), [read(OMEN, soldier(9, name=name)) for name in "AB"], None)
    evening.world.put(omen_fight.Procedure(action_points=3))
    rules, characters = OMEN.arena.from_campaign(evening.world)
    sides, tactics = [[each] for each in characters.values()], {"turn": "counter"}
    assert sample_fights(OMEN, OMEN.rules(), sides, fights=50, tactics=tactics).stalemate == 1
    assert sample_fights(OMEN, rules, sides, fights=50, tactics=tactics).stalemate == 0

    evening = Evening(VERN, VERN.rules(), [read(VERN, viking(9, spells=["Ild"]))], None)
    evening.world.get(Library).keep(KnownSpell(name="Ild", damage="1d6"))
    (sheet,) = VERN.arena.from_campaign(evening.world)[1].values()
    assert sheet.spells[0].damage == "1d6"
