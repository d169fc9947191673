import pytest

from slagbord.errors import InputError, LimitError
from slagbord.lab import tournament
from slagbord.lab.tournament import play_tournament
from slagbord.omen import GAME as OMEN
from slagbord.vern import GAME as VERN
from tests.lab.fighters import duel, read, soldier, viking


def score(result):
    return result.wins[0] + (result.draw + result.stalemate) / 2


def test_verns_whole_tournament():
    found = play_tournament(VERN, VERN.rules())
    assert (len(found.builds), found.pairings) == (240, 240 * 239 // 2)
    assert [len(values) for values in found.axes.values()] == [24, 10]
    scores = [build.score for build in found.builds]
    assert scores == pytest.approx(sorted(scores, reverse=True), abs=1e-11)
    assert scores[7] == pytest.approx((sum(found.matrix[7]) - 0.5) / 239)
    place = {build.name: number for number, build in enumerate(found.builds)}
    pair = (
        viking(14, weapon, agility=2, **armour)
        for weapon, armour in (("Langbue", {}), ("Kortsverd", {"armour": "Halv-Harnisk"}))
    )
    assert found.matrix[place["Langbue"]][place["Kortsverd + Halv-Harnisk"]] == pytest.approx(
        score(duel(VERN, *pair))
    )


def test_a_grid_over_omens_values():
    grid = {"combat": [4, 6], "armour": [0, 1], "health": [9], "bonus": [3], "damage_bonus": [0]}
    found = play_tournament(OMEN, OMEN.rules(), grid=grid)
    assert found.axes == {"combat": (4, 6), "armour": (0, 1)}
    assert (found.builds[0].axes, found.builds[-1].axes) == (
        {"combat": 6, "armour": 1},
        {"combat": 4, "armour": 0},
    )
    assert found.matrix[0][-1] == pytest.approx(score(duel(OMEN, soldier(9, 6, armour=1), soldier(9, 4))))


def test_own_sheets_with_coupling_on_any_number_of_workers(monkeypatch):
    monkeypatch.setattr(tournament, "_JOINT_AT_ONCE", 2)
    rules, told = VERN.rules().with_rulings({"trait-effects": "on"}), []
    sheets = read(VERN, *(viking(6, name, name=name) for name in ("Kårde", "Stridsklubbe", "Klubbe", "Kniv")))
    alone = play_tournament(VERN, rules, sheets, workers=1, progress=lambda *done: told.append(done))
    assert play_tournament(VERN, rules, sheets, workers=2) == alone
    assert (alone.builds[-1].name, alone.rulings["trait-effects"], told[-1]) == ("Kniv", "on", (6, 6))


@pytest.mark.parametrize(
    ("options", "error", "words"),
    [
        ({"grid": {"base_hp": range(1, 101)}}, LimitError, "24,000 is past the limit of 600"),
        ({"grid": {"wepon": ["Kniv"]}}, InputError, "Did you mean “weapon”"),
        ({"grid": {"weapon": ["Kniv"], "armour": ["none"]}}, InputError, "at least two"),
        ({"tactics": {"range": "best,melee"}}, InputError, "2 options"),
    ],
)
def test_refusals(options, error, words):
    with pytest.raises(error, match=words):
        play_tournament(VERN, VERN.rules(), **options)
