"""The lab against every path of tiny OMEN duels, played with the campaign's commands and its own scripts."""

import json
from collections import Counter
from math import prod

import numpy as np
import pytest

from slagbord.campaign.commands.common import commands_of
from slagbord.campaign.commands.house_rules import rules_under
from slagbord.campaign.world import GameWorld
from slagbord.core.combat.positions import Positions
from slagbord.errors import RuleError
from slagbord.lab.duel import solve_duel
from slagbord.lab.fight import sample_fights
from slagbord.omen import GAME
from slagbord.omen.tabletop.state.fight import FightState, melee_of, whose_turn
from tests.lab.fighters import Unworded, endings

# A check of 2T2 and one damage die keep the paths few. Every modifier still moves the degree.
SMALL = """
[omen]
roll.sides = 2
degrees = { VML.highest = 2, ML.highest = 3, DL.highest = 5, L.highest = 12 }
[omen.checks.melee.results]
VML.effects = { damage_dice = 0, counter_dice = 1 }
ML.effects = { damage_dice = 0, counter_dice = 1 }
DL.effects = { damage_dice = 1, counter_dice = 0 }
L.effects = { damage_dice = 1, counter_dice = 0 }
VL.effects = { damage_dice = 2, counter_dice = 0 }
[omen.checks.ranged.results]
VML.effects.damage_dice = 0
ML.effects.damage_dice = 0
DL.effects.damage_dice = 1
L.effects.damage_dice = 1
VL.effects.damage_dice = 1

[omen.conditions.dazed]
name = "Omtöcknad"
effects = [{ on = "guard", forbid = true }, { on = "turn-start", damage = 1 }]
[omen.conditions.hasty]
name = "Hastig"
effects = [{ on = "turn-start", points = 1 }, { on = "guard", cost = 1 }, { on = "melee", bonus = 1 }]
[omen.skills.stunning]
name = "Bedövande"
effects = [{ on = "hit", gives = "dazed", lasts = { rounds = 1 } }]
[omen.skills.troll]
name = "Trollblod"
effects = [{ on = "turn-start", healing = 1 }, { on = "melee", bonus = 2, when = { state = "wounded" } }]
"""
RULES = rules_under(GAME, SMALL)
COMMANDS = commands_of(GAME, RULES)
# Against Rustningsvärde 4, the faces 1 to 4 all deal nothing.
THROWS = {2: {(1, 1): 1 / 4, (1, 2): 1 / 2, (2, 2): 1 / 4}, 6: {(1,): 4 / 6, (5,): 1 / 6, (6,): 1 / 6}}
SWORD, DAGGER = {"name": "Svärd", "bonus": 3}, {"name": "Dolk", "bonus": 2}
BOW = {"name": "Båge", "kind": "ranged-weapon", "bonus": 5, "range": 80}
SCRIPTS = {
    "guard": ("attack", "guard"),
    "counter": ("guard", "counter", "attack"),
    "all-out": ("attack",) * 4,
    "manoeuvre": ("manoeuvre", "attack"),
    "duck": ("attack", "duck"),
    "throw": ("attack", "guard"),
}


class Forks:
    """Stands in for `Random`, and goes down each branch in turn."""

    def __init__(self, throws):
        self.throws, self.path, self.depth, self.faces = throws, [], 0, []

    def randrange(self, sides):
        if not self.faces:
            if self.depth == len(self.path):
                every = {(face + 1,): 1 / sides for face in range(sides)}
                self.path.append(list(self.throws.get(sides, every).items()))
            self.faces, self.depth = list(self.path[self.depth][0][0]), self.depth + 1
        return self.faces.pop(0) - 1

    def each(self, play):
        while True:
            self.depth = 0
            yield play(self), prod(fork[0][1] for fork in self.path)
            while self.path and len(self.path[-1]) == 1:
                self.path.pop()
            if not self.path:
                return
            self.path[-1].pop(0)


def world_of(stored):
    return GameWorld(GAME, RULES, json.loads(stored))


def do(stored, command, random=None, **fields):
    """Play a command, and give the documents and the result."""
    world, run = world_of(stored), Unworded(random)
    COMMANDS[command](**fields).checked_in(world).play(world, run)
    GAME.tabletop.settle(world, run)
    after = json.loads(stored) | {key: change.after for key, change in world.changes().items()}
    return json.dumps(after, sort_keys=True), run.data


class Duel:
    """A state is the documents and what is left of the turn's script."""

    def __init__(self, sheets, tactics):
        self.turns = dict(zip("AB", (tactics.get("turn", "guard").split(",") * 2), strict=False))
        self.distance, self.cost = tactics.get("distance"), tactics.get("complication")
        stored, _ = do("{}", "import", sheets=sheets)
        self.stored, _ = do(stored, "scene", light=tactics.get("light", "bright"))
        for name, at in (("A", 0), ("B", self.distance)) if self.distance else ():
            self.stored, _ = do(self.stored, "position", actor=name, at=int(at))

    def solved(self):
        """The chances that A wins, that B wins and that both fall."""
        states = [
            (do(self.stored, "start-fight", order=order)[0], None) for order in (("A", "B"), ("B", "A"))
        ]
        numbers, edges = {state: at for at, state in enumerate(states)}, Counter()
        ends = np.zeros((2000, 3))
        for at, (stored, wishes) in enumerate(states):
            for after, left, chance in self.steps(stored, wishes):
                world, documents = world_of(after), json.loads(after)
                down = tuple(world.find(name).is_down(RULES) for name in "AB")
                if any(down):
                    ends[at, [(False, True), (True, False), (True, True)].index(down)] += chance
                    continue
                documents["fight"]["round"] = 1
                state = json.dumps(documents, sort_keys=True), left
                if numbers.setdefault(state, len(states)) == len(states):
                    states.append(state)
                edges[at, numbers[state]] += chance
        matrix = np.eye(len(states))
        for place, chance in edges.items():
            matrix[place] -= chance
        return np.linalg.solve(matrix, ends[: len(states)])[:2].mean(axis=0).tolist()

    def script(self, world, actor):
        at_hand = [each.kind for each in actor.weapons if each.equipped]
        if self.distance and not melee_of(world, actor):
            if at_hand[0] == "ranged-weapon":
                return ("range", "load", "shoot", "duck")
            if self.turns[actor.name] == "throw" and len(at_hand) > 1:
                return ("throw", "guard")
        return ("close", *SCRIPTS[self.turns[actor.name]])

    def steps(self, stored, wishes):
        world = world_of(stored)
        actor = whose_turn(world)
        (other,) = (each for each in world.characters.values() if each is not actor)
        wishes = self.script(world, actor) if wishes is None else wishes
        positions = world.get(Positions)
        gap, aimed = positions.between(actor.id, other.id) or 0, {"target": other.id}
        for place, wish in enumerate(wishes):
            if (wish == "close" and gap < 5) or (wish == "range" and gap <= BOW["range"]):
                continue
            command, fields = {
                "close": ("move", {"to": other.id}),
                "range": ("move", {"at": gap - BOW["range"]}),
                "attack": ("melee", aimed),
                "shoot": ("ranged", aimed),
                "throw": ("ranged", aimed | {"thrown": True}),
                "guard": ("defend", {}),
                "duck": ("defend", {"defence": "duck"}),
                "counter": ("defend", {"counter": True}),
            }.get(wish, (wish, {}))
            left = wishes[place + (command != "move") :]
            if wish == "close" and self.arrives_spent(stored, actor, other):
                return [
                    (stored, ("duck",) * (other.weapons[0].kind == "ranged-weapon") + wishes[place + 1 :], 1)
                ]
            try:
                return [
                    (after, left, chance) for after, chance in self.rolled(stored, command, actor, fields)
                ]
            except RuleError:
                continue
        return [(do(stored, "next-turn")[0], None, 1)]

    def arrives_spent(self, stored, actor, other):
        try:
            after = world_of(do(stored, "move", actor=actor.id, to=other.id)[0])
        except RuleError:
            return False
        moved, points = (
            world_of(stored).get(FightState).of(actor.id).moved,
            after.get(FightState).of(actor.id).points,
        )
        return moved and not points and melee_of(after, after.find(actor.name))

    def rolled(self, stored, command, actor, fields):
        fields = fields | {"actor": actor.id}
        if not (self.cost and actor.is_pc and command == "melee"):
            return list(Forks(THROWS).each(lambda dice: do(stored, command, dice, **fields)[0]))
        found, taken = [], fields | {"complication": True, "complication_cost": self.cost}
        for check, odds in THROWS[2].items():
            plain, lifted = (
                do(stored, command, Forks({2: {check: 1}}), **each)[1] for each in (fields, taken)
            )
            chosen = fields if plain["degree"] == lifted["degree"] else taken
            paths = Forks({2: {check: 1}}).each(
                lambda dice, chosen=chosen: do(stored, command, dice, **chosen)[0]
            )
            found += [(after, odds * chance) for after, chance in paths]
        return found


HASTY = {"conditions": ["Hastig"], "condition_terms": [{"name": "Hastig", "rounds": 2}]}
LAST_LEGS = {"damage": 2, "kind": "npc"}
CASES = [
    ({}, {"damage": 0}, {}),
    ({}, {}, {"turn": "all-out,counter"}),
    ({"combat": 7}, {}, {"turn": "manoeuvre,guard", "light": "dark"}),
    ({"weapons": [BOW, DAGGER], "combat": 7}, {}, {"turn": "guard,duck", "distance": "100"}),
    ({"weapons": [BOW, DAGGER], "combat": 7}, {}, {"distance": "25"}),
    ({"weapons": [DAGGER, SWORD], "combat": 7}, {}, {"turn": "throw,guard", "distance": "10"}),
    ({"skills": ["stunning"]}, HASTY, {}),
    ({"skills": ["troll"]}, {"bleeding": 1}, {"turn": "guard,all-out", "distance": "10"}),
    ({"damage": 2}, LAST_LEGS, {"complication": "damage"}),
    ({"damage": 2}, LAST_LEGS, {"complication": "wear"}),
]


@pytest.mark.parametrize(("one", "other", "tactics"), CASES, ids=[str(case[2]) for case in CASES])
def test_the_lab_equals_every_path_at_the_table(one, other, tactics):
    usual = {"health": 1, "damage": 1, "combat": 5, "armour": 4, "weapons": [SWORD]}
    written = (usual | one | {"name": "A", "side": "a"}, usual | other | {"name": "B", "side": "b"})
    sheets = [GAME.tabletop.sheet.from_sheet(each, RULES) for each in written]
    played = Duel(written, tactics).solved()
    assert 0.01 < played[0] < 0.99
    assert endings(solve_duel(GAME, RULES, *sheets, tactics=tactics))[:3] == pytest.approx(played, abs=1e-9)
    sampled = sample_fights(GAME, RULES, [[each] for each in sheets], fights=20_000, seed=1, tactics=tactics)
    assert endings(sampled)[:3] == pytest.approx(played, abs=0.015)
