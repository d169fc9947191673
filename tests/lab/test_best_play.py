"""Best play against scripts, and against a search that uses none of the product's code."""

from itertools import product

import pytest

from slagbord import balance
from slagbord.errors import InputError, LimitError
from slagbord.lab.duel import DuelSolver
from slagbord.lab.moves import Moves
from slagbord.omen import GAME as OMEN
from slagbord.omen.lab.fight_model import OmenFightModel
from slagbord.omen.lab.tactics import IN_MELEE
from slagbord.vern import GAME as VERN
from tests.lab.brute_force import Soldier, omen_best_play
from tests.lab.fighters import duel, fight, read, soldier, viking

BOW = {"name": "Båge", "kind": "ranged-weapon", "bonus": 4}


def lead(result):
    return result.wins[0] - result.wins[1]


@pytest.mark.parametrize(("turn", "armour"), [("best", 3), ("best,guard", 4), ("counter,best", 4)])
def test_best_play_equals_a_search_of_all_choices(turn, armour):
    sheets = soldier(1, 6, armour=armour, weapons=[]), soldier(1, 5, armour=4, weapons=[])
    scripts = [IN_MELEE.get(each) for each in (turn.split(",") * 2)[:2]]
    expected = omen_best_play(Soldier(1, 8, 8, armour), Soldier(1, 7, 7, 4), scripts)
    assert lead(duel(OMEN, *sheets, tactics={"turn": turn})) == pytest.approx(expected, abs=1e-6)


@pytest.mark.parametrize(
    ("one", "other", "more"),
    [
        (soldier(2, armour=3), soldier(2, armour=3), {}),
        (soldier(1, armour=4, weapons=[BOW]), soldier(1, armour=4, weapons=[], count=2), {"distance": "10"}),
    ],
)
def test_best_play_is_at_least_as_good_as_every_script_against_every_script(one, other, more):
    def against(own, theirs):
        return lead(duel(OMEN, one, other, tactics={"turn": f"{own},{theirs}", **more}))

    scripts = ("guard", "all-out") if more else IN_MELEE
    best = {theirs: against("best", theirs) for theirs in scripts}
    margins = [best[theirs] - against(own, theirs) for own, theirs in product(scripts, repeat=2)]
    assert min(margins) > -1e-6 and max(margins) > 0.05
    if not more:
        assert against("best", "best") == pytest.approx(0, abs=1e-6)
        assert min(best.values()) > -1e-6


def test_best_play_is_the_same_by_the_distance_as_by_both_positions(monkeypatch):
    def solved():
        pair = soldier(1, weapons=[BOW]), soldier(1, armour=3, weapons=[])
        return duel(OMEN, *pair, tactics={"turn": "guard,best", "distance": "50"}).wins

    by_distance = solved()
    monkeypatch.delattr(OmenFightModel, "in_duel")
    assert 0.01 < by_distance[0] < 0.99 and solved() == pytest.approx(by_distance, abs=1e-9)


def test_the_policy_is_told_in_words():
    sheet = soldier(4, armour=3, game="omen", name="Ada", weapons=[])
    result = balance.duel(sheet, sheet | {"name": "Bo"}, tactics={"turn": "best,all-out"}).to_json()
    (policy,) = result["policies"]
    assert policy["side"] == 0 and policy["covers"] > 0.8
    assert "Anfall" in policy["rules"][-1] or "Gard" in policy["rules"][-1]
    assert "Ducka" in policy["unused"] and "Gard" not in policy["unused"]


def test_what_is_too_large_is_refused():
    with pytest.raises(LimitError, match="less health"):
        duel(OMEN, soldier(400), soldier(400), tactics={"turn": "best"})
    with pytest.raises(InputError, match="for duels"):
        fight(OMEN, [soldier(3)], [soldier(3)], tactics={"turn": "best"})


def test_best_against_best_is_refused_before_its_armed_states_are_explored():
    rules, sheets = OMEN.rules(), read(OMEN, soldier(10, weapons=[{"name": "Kniv"}] * 9))
    solver = DuelSolver(moves := Moves(OMEN.arena.fight_model(rules)))
    tactics = {each.id: each.default for each in OMEN.arena.tactics} | {"turn": "best", "distance": "50"}
    moves.fight_model.meet(sheets, tactics)
    entered = solver.enter(sheets[0], tactics)
    with pytest.raises(LimitError, match="fewer weapons, start them closer"):
        solver.solve(entered, entered, 0.5)
    assert moves.fight_model.stripped(moves.state(entered.state))[1] == 10
    assert len({state.body.front.sheet for state in moves.states}) <= 3


def test_distance_counts_towards_verns_limit():
    pair = [viking(20, "Langsverd", armour="Lær")] * 2
    with pytest.raises(LimitError, match=r"576,000 combinations.*start them closer"):
        duel(VERN, *pair, tactics={"turn": "best,attack", "distance": "36"})
