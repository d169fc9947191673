import multiprocessing
from math import sqrt

import pytest

from slagbord.errors import InputError, LimitError
from slagbord.lab import fight as sampling
from slagbord.lab.fight import arrays
from slagbord.omen import GAME as OMEN
from slagbord.vern import GAME as VERN
from tests.lab.fighters import archer, caster, duel, endings, fight, soldier, viking

TRAITS = {"trait-effects": "on"}
AXE, MACE = (
    viking(9, "Stridsøks", "Kniv", armour="Lær"),
    viking(9, "Stridsklubbe", "Drageskjold", armour="Kyriass"),
)


@pytest.mark.parametrize(
    ("game", "first", "second", "rulings", "tactics"),
    [
        (VERN, AXE, MACE, {}, {}),
        (VERN, AXE, MACE, TRAITS | {"initiative-frequency": "once"}, {}),
        (VERN, AXE | {"courage": 3}, viking(9, "Armbrøst", "Kniv"), {"exhaustion-scope": "all-rolls"}, {}),
        (VERN, caster(9, "round"), MACE, TRAITS | {"slow-spell-caster": "free"}, {}),
        (VERN, caster(9, "now"), {"kind": "monster", "hp": 15, "vern": 2}, {}, {}),
        (
            VERN,
            viking(9, "Kortsverd", armour="Hel-Harnisk"),
            viking(14, "Kniv", armour="Hel-Harnisk"),
            {},
            {},
        ),
        (OMEN, soldier(10, armour=1), soldier(12, 4, bleeding=1), {}, {}),
        (OMEN, soldier(10, armour=1), soldier(10), {}, {"turn": "all-out,counter"}),
        (OMEN, archer(12), soldier(8), {}, {"distance": "10"}),
    ],
)
def test_sampled_fights_agree_with_solved_duels(game, first, second, rulings, tactics):
    def chances(result):
        gear = [chance for (side,) in result.breaks for chance in side.values()]
        return [*endings(result), *(*result.rounds, 0, 0, 0)[:3], *gear]

    solved = duel(game, first, second, rulings, tactics=tactics)
    sampled = fight(game, [first], [second], rulings=rulings, tactics=tactics, fights=40_000)
    for exact, found in zip(chances(solved), chances(sampled), strict=True):
        assert found == pytest.approx(exact, abs=4 * sqrt(exact * (1 - exact) / sampled.fights) + 1e-9)
    ended = sampled.fights * (1 - solved.stalemate)
    assert sampled.mean_rounds == pytest.approx(solved.mean_rounds, rel=4 / sqrt(ended))


def test_the_seed_decides_and_the_workers_do_not(monkeypatch):
    monkeypatch.setattr(sampling, "_FIGHTERS_IN_A_CHUNK", 2000)
    told = []
    sides, options = ([AXE, MACE], [MACE, AXE]), {"fights": 2200, "tactics": {"target": "random"}}
    alone = fight(VERN, *sides, workers=1, progress=lambda *done: told.append(done), **options)
    assert fight(VERN, *sides, workers=2, **options) == alone
    assert fight(VERN, *sides, workers=1, seed=2, **options).wins != alone.wins
    assert told == [(done, 2200) for done in (500, 1000, 1500, 2000, 2200)]


def test_an_interrupt_leaves_no_worker(monkeypatch):
    def interrupt(*_):
        assert multiprocessing.active_children()
        raise KeyboardInterrupt

    monkeypatch.setattr(sampling, "_FIGHTERS_IN_A_CHUNK", 2000)
    with pytest.raises(KeyboardInterrupt):
        fight(VERN, [AXE], [MACE], workers=2, progress=interrupt)
    assert not multiprocessing.active_children()


@pytest.mark.parametrize(("game", "sheet"), [(VERN, AXE), (OMEN, soldier(8))])
def test_three_equal_sides_are_even(game, sheet):
    found = fight(game, [sheet], [sheet], [sheet], tactics={"target": "random"})
    assert found.wins == pytest.approx([1 / 3] * 3, abs=0.015)
    assert all(
        low < chance < high for chance, (low, high) in zip(found.wins, found.win_intervals, strict=True)
    )


def test_targeting_decides_who_falls():
    def first_falls(second, **tactics):
        ogre = {"kind": "monster", "hp": 6, "weapons": [{"name": "Klo", "die": 2, "damage_bonus": 30}]}
        falls = fight(VERN, [second, viking(5, "Stav")], [ogre], tactics=tactics).falls[0]
        return falls[0] - falls[1]

    tough, bowman = viking(9, "Stav"), viking(9, "Kortbue")
    assert first_falls(tough) > 0.1 and first_falls(tough, target="weakest") < -0.1
    assert abs(first_falls(tough, target="random")) < 0.02
    assert first_falls(bowman) < -0.1 < 0.1 < first_falls(bowman, line="open")
    assert first_falls(tough | {"vern": 50}) < -0.1


def test_armour_that_is_followed_apart_wears_as_on_the_whole_sheet(monkeypatch):
    sides = [viking(9, "Stridsøks", "Kniv", armour="Lær"), caster(6, "round")], [viking(12, "Klubbe", vern=3)]
    apart = fight(VERN, *sides, fights=2_000)
    monkeypatch.setattr("slagbord.vern.lab.bearing.marks", lambda *_: True)
    assert fight(VERN, *sides, fights=2_000) == apart
    assert apart.breaks[0][0]["armour"] > 0


def test_a_horde_falls_one_member_at_a_time():
    giant = soldier(10, 30, armour=6, weapons=[{"name": "Klubba", "damage_bonus": 50}])
    assert fight(OMEN, [giant], [soldier(3, count=5)], fights=100).rounds == (0, 0, 0, 0, 1)


def test_a_fallen_casters_spell_can_land():
    sides = [caster(2, "round", "4d6"), viking(6)], [viking(6, "Stridsøks")]
    fades, lands = (
        fight(VERN, *sides, rulings={"fallen-caster": option}, tactics={"line": "open"})
        for option in ("fades", "lands")
    )
    assert lands.win_intervals[0].low > fades.win_intervals[0].high
    assert lands.draw == 0


def test_a_stalemate_is_seen_early_or_at_the_cap(monkeypatch):
    wall = viking(9, "Kniv", armour="Hel-Harnisk")
    found = fight(VERN, [wall, wall], [wall])
    assert (found.stalemate, found.capped, found.mean_rounds) == (1, 0, None)
    assert found.round_cap >= 1000
    monkeypatch.setattr(arrays, "ROUND_CAP", 40)
    loader = wall | {"weapons": [{"name": "Armbrøst", "die": 4}]}
    assert fight(VERN, [loader], [wall], fights=10).capped == 0
    found = fight(VERN, [viking(9000, "Kniv")], [viking(9000, "Kniv")], fights=10)
    assert (found.stalemate, found.capped) == (1, 1)


def test_the_interval_is_wilsons():
    assert sampling.wilson(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert sampling.wilson(0, 20) == pytest.approx((0, 0.1611), abs=1e-4)


@pytest.mark.parametrize(
    ("sides", "options", "error", "words"),
    [
        ([[AXE], [AXE]], {"fights": 10**9}, LimitError, "1,000,000,000 is past.*fewer fights"),
        ([[viking(9000)], [AXE]], {"fights": 10**7}, LimitError, "summed health"),
        ([[AXE] * 100, [AXE]], {}, LimitError, "Fighters: 101"),
        ([[AXE], []], {}, InputError, "two sides"),
        ([[AXE], [AXE]], {"fights": 0}, InputError, "1 or more"),
        ([[AXE], [AXE]], {"workers": 0}, InputError, "1 or more"),
    ],
)
def test_refusals(sides, options, error, words):
    with pytest.raises(error, match=words):
        fight(VERN, *sides, **options)


def test_twenty_million_fights_are_taken_on():
    def stop(done, total):
        raise StopIteration(total)

    with pytest.raises(StopIteration, match="20000000"):
        fight(OMEN, [soldier(10)] * 4, [soldier(10)] * 4, fights=20_000_000, workers=1, progress=stop)
