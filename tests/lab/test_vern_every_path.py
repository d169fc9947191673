"""The lab against every path of tiny Vern duels, played with the campaign's commands and its own scripts."""

import json
from collections import Counter
from functools import cache
from itertools import product

import numpy as np
import pytest

from slagbord.campaign.commands.common import commands_of
from slagbord.campaign.commands.house_rules import rules_under
from slagbord.campaign.world import GameWorld
from slagbord.core.combat.positions import Positions
from slagbord.errors import LimitError, RuleError
from slagbord.lab.duel import solve_duel
from slagbord.lab.fight import sample_fights
from slagbord.vern import GAME
from slagbord.vern.tabletop.procedures import turns
from slagbord.vern.tabletop.state.fight import FightState
from tests.lab.fighters import Unworded, duel, endings, viking
from tests.lab.test_omen_every_path import Forks

# Every test here needs 11 on the d20, or cannot succeed. A 2 on the damage die wears gear.
SMALL = """
[vern]
numbers.wear = [{ face = 2, points = 1 }]
[vern.conditions.burning]
name = "Brennende"
effects = [{ on = "turn-start", damage = 1 }]
[vern.conditions.dazed]
name = "Omtåket"
effects = [{ on = "attack", forbid = true }]
[vern.conditions.exhausted]
effects = [{ on = "turn-start", damage = 1 }]
[vern.talents.stunning]
name = "Lammende"
effects = [{ on = "hit", gives = "dazed", lasts = { rounds = 1 } }]
[vern.talents.troll]
name = "Trollblod"
effects = [{ on = "turn-start", healing = 1 }]
[vern.talents.owl]
name = "Ugleøyne"
effects = [{ on = "attack", advantage = 1, when = { light = "dark" } }]
"""
RULES = rules_under(GAME, SMALL)
COMMANDS = commands_of(GAME, RULES)
THROWS = {20: {(1,): 1 / 2, (20,): 1 / 2}}
USUAL = {"might": 1, "agility": -20, "awareness": 1, "resonance": 1}


def do(rules, stored, command, random=None, **fields):
    world, run = GameWorld(GAME, rules, json.loads(stored)), Unworded(random)
    COMMANDS[command](**fields).checked_in(world).play(world, run)
    GAME.tabletop.settle(world, run)
    after = json.loads(stored) | {key: change.after for key, change in world.changes().items()}
    return json.dumps(after, sort_keys=True)


class Duel:
    """A state is the stored documents, with the round set back to the first."""

    def __init__(self, rules, sheets, tactics):
        self.rules = rules
        self.tactics = {
            name: {key: (value.split(",") * 2)[side] for key, value in tactics.items()}
            for side, name in enumerate("AB")
        }
        stored = do(rules, "{}", "import", sheets=sheets)
        if light := tactics.get("light"):
            stored = do(rules, stored, "scene", light=light)
        for name, at in (("A", 0), ("B", tactics["distance"])) if "distance" in tactics else ():
            stored = do(rules, stored, "position", actor=name, at=int(at))
        self.states = [do(rules, stored, "start-fight", players=["A"], opponents=["B"])]
        self.options = []
        """By state and option, the chance of each next state, or of an ending."""
        for state in self.states:
            self.options.append([self.numbered(paths) for paths in self.steps(state)])

    def world(self, stored):
        return GameWorld(GAME, self.rules, json.loads(stored))

    def numbered(self, paths):
        found = Counter()
        for stored, chance in paths:
            world, documents = self.world(stored), json.loads(stored)
            if any(out := tuple(world.find(name).out for name in "AB")):
                found[-3 + [(False, True), (True, False), (True, True)].index(out)] += chance
                continue
            fight = documents["fight"]
            for pending in fight["queue"]:
                pending["due"] -= fight["round"] - 1
            fight["round"] = 1
            if (state := json.dumps(documents, sort_keys=True)) not in self.states:
                self.states.append(state)
            found[self.states.index(state)] += chance
        return found

    def solved(self, chosen=None):
        """The chances that A wins, that B wins and that both fall."""
        count = len(self.states)
        steps = np.zeros((count, count + 3))
        for at, options in enumerate(self.options):
            for end, chance in options[(chosen or {}).get(at, 0)].items():
                steps[at, end] += chance
        return np.linalg.solve(np.eye(count) * (1 + 1e-13) - steps[:, :count], steps[:, count:])[0].tolist()

    def best(self):
        """The most that A's wins can exceed B's by, found by plain value iteration."""
        values = [0.0] * len(self.states) + [1, -1, 0]
        while True:
            before = list(values)
            for at, options in reversed(list(enumerate(self.options))):
                values[at] = max(
                    sum(values[end] * chance for end, chance in each.items()) for each in options
                )
            if values == pytest.approx(before, abs=1e-11):
                return values[0]

    def steps(self, stored):
        rules, world = self.rules, self.world(stored)
        if turns.phase(world) == "initiative":
            return [
                [(do(rules, stored, "initiative", winner=side), 1 / 2) for side in ("players", "game-master")]
            ]
        turn = turns.turns_now(world)[0]
        actor, tactics = turn.who, self.tactics[turn.who.name]
        (other,) = (each for each in world.characters.values() if each is not actor)
        if turn.command == "declare":
            allowed = []
            for fields in self.wishes(actor, tactics):
                try:
                    allowed.append([(do(rules, stored, "declare", actor=actor.id, **fields), 1)])
                except RuleError:
                    continue
                if tactics.get("turn") != "best":
                    break
            return allowed
        declared, fields = world.get(FightState).fighters[actor.id].declared, {"actor": actor.id}
        if turn.command == "attack":
            fields["target"] = other.id
            flies = turn.phase == "ranged"
            if gap := world.get(Positions).between(actor.id, other.id):
                stored = self.approach(world, stored, actor, other, gap, declared, flies)
            elif flies and tactics.get("range") != "best":
                fields["range"] = "near"
        elif turn.command == "release" or (turn.command == "cast" and declared.spell.time != "round"):
            spell = declared.spell if turn.command == "cast" else actor.spells[0]
            fields["target"] = actor.id if spell.healing else other.id
        try:
            return [list(Forks(THROWS).each(lambda dice: do(rules, stored, turn.command, dice, **fields)))]
        except RuleError:
            return [[(do(rules, stored, "pass", actor=actor.id), 1)]]

    def approach(self, world, stored, actor, other, gap, declared, flies):
        if not flies:
            return do(self.rules, stored, "move", actor=actor.id, to=other.id)
        farthest = turns.implement(actor, declared).now(self.rules).range[1]
        steps = min(6, max(0, gap - {"short": 6, "medium": 18, "long": 36}[farthest]))
        at = world.get(Positions).of(actor.id) + (steps if actor.name == "A" else -steps)
        return do(self.rules, stored, "move", actor=actor.id, at=at)

    def wishes(self, actor, tactics):
        magic, turn = tactics.get("magic", "always"), tactics.get("turn")
        usable = [each for each in actor.weapons if each.usable(self.rules)]
        if turn == "best":
            actions = [{"action": each} for each in ("attack", "throw", "reload", "pick-up")]
            armed = [each | {"weapon": item.id} for item, each in product(actor.weapons, actions)]
            versatile = (item for item in actor.weapons if item.two_handed_die)
            armed += [{"weapon": item.id, "two_handed": grip} for item in versatile for grip in (True, False)]
            return [*armed, *({"spell": each.name} for each in actor.spells), {"action": "wait"}]
        armed = [{"action": "throw"}] * (turn == "throw" and len(usable) > 1) + [{}]
        heals = magic == "heal" and 2 * actor.hp <= actor.max_hp
        spells = [each for each in actor.spells if magic != "never" and (heals or not each.healing)]
        casts = [{"spell": each.name} for each in sorted(spells, key=lambda each: not each.healing)]
        return [*(armed + casts if magic == "unarmed" else casts + armed), {"action": "wait"}]


def weapon(name, **more):
    return {"name": name, "die": 2, "attributes": ["might"], "natural": "durability" not in more, **more}


def spell(time, **more):
    return {"name": "Ild", "tier": 1, "damage": "1d2", "time": time, **more}


def burning(rounds):
    return {"conditions": ["Brennende"], "condition_terms": [{"name": "Brennende", "rounds": rounds}]}


CLUB, KNIFE = weapon("Klubbe"), weapon("Kniv")
FRAIL_CLUB = weapon("Klubbe", durability=1)
HEALING = {"name": "Lindring", "tier": 1, "healing": "1d2", "time": "now"}
SHIELDED = {"weapons": [weapon("Langsverd", two_handed_die=3), weapon("Drageskjold", durability=1)]}
CASES = [
    ({"weapons": [FRAIL_CLUB, KNIFE], "agility": 1}, {"vern": 1, "hp": 1}, {}, {}),
    ({"weapons": [weapon("Armbrøst")]}, {"weapons": [weapon("Langbue")], "hp": 1}, {}, {}),
    ({"weapons": [weapon("Langbue")]}, {"hp": 1}, {"range": "best"}, {}),
    ({"weapons": [weapon("Kortbue"), KNIFE], "hp": 1}, {}, {"distance": "18"}, {}),
    ({"weapons": [weapon("Stav")], "hp": 1}, {"base_steps": 4, "hp": 1}, {"distance": "12"}, {}),
    ({"weapons": [KNIFE, CLUB], "hp": 1}, {}, {"turn": "throw,attack", "distance": "12"}, {}),
    ({"spells": [spell("round")]}, {"hp": 1}, {"magic": "always"}, {}),
    ({"spells": [spell("round")]}, {"hp": 1}, {}, {"slow-spell-roll": "at-landing"}),
    ({"spells": [spell("immediate")], "weapons": [FRAIL_CLUB], "hp": 1}, {"hp": 3}, {"magic": "unarmed"}, {}),
    ({"spells": [spell("immediate")]}, {"spells": [spell("now")], "hp": 1}, {"magic": "always,never"}, {}),
    ({"spells": [HEALING]}, {"hp": 1}, {"magic": "heal"}, {}),
    ({"talents": ["stunning", "owl"], "hp": 1}, {"talents": ["troll"]}, {"light": "dark"}, {}),
    (burning(2), burning(3), {}, {}),
    ({"courage": 0, "hp": 3}, {}, {}, {}),
    (SHIELDED | {"hp": 1}, {"weapons": [weapon("Stridsklubbe")]}, {}, {"trait-effects": "on"}),
]


def prepared(one, other, rulings):
    rules = RULES.with_rulings(rulings)
    usual = USUAL | {"hp": 2, "weapons": [CLUB]}
    written = (usual | one | {"name": "A"}, usual | other | {"name": "B"})
    return rules, written, [GAME.tabletop.sheet.from_sheet(each, rules) for each in written]


@pytest.mark.parametrize(("one", "other", "tactics", "rulings"), CASES)
def test_the_lab_equals_every_path_at_the_table(one, other, tactics, rulings):
    rules, written, sheets = prepared(one, other, rulings)
    played = Duel(rules, written, tactics).solved()
    assert 0.01 < played[0] < 0.99
    assert endings(solve_duel(GAME, rules, *sheets, tactics=tactics))[:3] == pytest.approx(played, abs=1e-9)
    sampled = sample_fights(GAME, rules, [[each] for each in sheets], fights=20_000, seed=1, tactics=tactics)
    assert endings(sampled)[:3] == pytest.approx(played, abs=0.015)


@pytest.mark.parametrize(
    ("one", "other", "tactics", "rulings"),
    [
        ({"weapons": [KNIFE], "hp": 1, "agility": 1}, {"hp": 1}, {"distance": "12"}, {}),
        (SHIELDED | {"hp": 1}, {"vern": 1, "hp": 1}, {}, {"trait-effects": "on"}),
        (
            {"spells": [spell("now", damage="1d2+1"), HEALING], "weapons": []},
            {"hp": 3, "weapons": [weapon("Klubbe", damage_bonus=-1)]},
            {},
            {},
        ),
    ],
)
def test_best_play_equals_a_search_of_every_declaration_at_the_table(one, other, tactics, rulings):
    rules, written, sheets = prepared(one, other, rulings)
    tactics = tactics | {"turn": "best,attack"}
    wins = solve_duel(GAME, rules, *sheets, tactics=tactics).wins
    assert wins[0] - wins[1] == pytest.approx(Duel(rules, written, tactics).best(), abs=1e-6)


@cache
def lead(turn, magic="always"):
    hero = viking(4, "Kniv", "Stav", spells=[spell("immediate", damage="1d4")])
    result = duel(
        GAME, hero, viking(4, "Kniv", "Stav"), tactics={"turn": turn, "magic": magic, "distance": "12"}
    )
    return result.wins[0] - result.wins[1]


@pytest.mark.parametrize("enemy", ["attack", "throw"])
def test_best_play_is_at_least_as_good_as_every_script(enemy):
    scripts = [
        lead(f"{turn},{enemy}", magic) for turn in ("attack", "throw") for magic in ("always", "never")
    ]
    assert lead(f"best,{enemy}") > max(scripts)


def test_best_play_names_what_it_does_and_what_it_never_does():
    result = duel(
        GAME,
        viking(5, "Stav", {"name": "Kniv", "die": 8, "natural": True}),
        viking(5, "Stav"),
        tactics={"turn": "best,attack"},
    )
    (policy,) = result.policies
    assert "attack with Kniv" in str(policy.rules[-1])
    assert "would fell the enemy: attack with Stav" in str(policy.rules[0])
    assert list(map(str, policy.unused)) == ["throw Kniv"]


def test_best_play_past_the_limit_is_refused():
    with pytest.raises(LimitError, match="less health"):
        duel(GAME, viking(900, "Klubbe", "Kniv"), viking(900, "Klubbe"), tactics={"turn": "best,attack"})


def test_distance_helps_an_archer_against_a_swordsman():
    pair = viking(8, "Langbue"), viking(8, "Langsverd")
    wins = [duel(GAME, *pair, tactics={"distance": steps}).wins[0] for steps in ("6", "18", "36")]
    assert wins[0] < wins[1] < wins[2]


def test_a_shield_that_does_nothing_is_mentioned():
    pair = viking(3, "Kniv", "Drageskjold"), viking(3, "Kniv")
    assert any("Drageskjold gives no protection" in str(each) for each in duel(GAME, *pair).notes)
    assert not any("Drageskjold" in str(each) for each in duel(GAME, *pair, {"trait-effects": "on"}).notes)


def test_a_fight_that_never_ends_has_no_length():
    walled = viking(3, "Kniv", armour="Hel-Harnisk")
    result = duel(GAME, walled, walled)
    assert (result.stalemate, result.mean_rounds) == (1, None)
