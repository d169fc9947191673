import pickle

import pytest

from slagbord.core.rules.rulings import Rules
from slagbord.errors import InputError, LimitError, RuleError
from slagbord.lab.duel import DuelSolver, solve_duel
from slagbord.omen import GAME as OMEN
from slagbord.vern import GAME as VERN
from tests.lab.brute_force import Arm, Soldier, Viking, omen_duel, vern_duel
from tests.lab.fighters import caster, duel, endings, fight, read, soldier, viking

TRAITS = {"trait-effects": "on"}


def exactly(expected):
    return pytest.approx(expected, abs=1e-9, rel=0)


def worn(name, left):
    return {"name": name, "durability": left}


VERN_CASES = {
    "wear and a spare": (
        (viking(4, worn("Stridsøks", 2), "Stav", armour="Lær"), viking(5, worn("Klubbe", 1), armour="Vams")),
        (Viking(4, 2, 1, 2, (Arm(12, 2), Arm(4, 3))), Viking(5, 2, 1, 1, (Arm(6, 1),))),
        {},
    ),
    "both can break": (
        (
            viking(4, worn("Klubbe", 1), armour="Hel-Harnisk"),
            viking(5, worn("Langsverd", 1), armour="Naglet Lær"),
        ),
        (Viking(4, 2, -1, 5, (Arm(6, 1),)), Viking(5, 2, 1, 3, (Arm(8, 1),))),
        {},
    ),
    "reloading": (
        (viking(4, worn("Armbrøst", 1), "Stav"), viking(7, worn("Klubbe", 2))),
        (
            Viking(4, 2, 1, 0, (Arm(10, 1, shoots=True, reloads=True), Arm(4, 3))),
            Viking(7, 2, 1, 0, (Arm(6, 2),)),
        ),
        {},
    ),
    "shaken against a parry": (
        (
            viking(3, worn("Stridsklubbe", 2), armour="Hel-Harnisk"),
            viking(
                4, {"name": "Stav", "traits": ["Parerende"], "die": 8, "durability": 1}, armour="Lamellpanser"
            ),
        ),
        (Viking(3, 2, -1, 5, (Arm(6, 2, shakes=True),)), Viking(4, 2, 0, 4, (Arm(8, 1, parries=True),))),
        TRAITS,
    ),
    "a shield that wears": (
        (viking(3, worn("Håndøks", 2)), viking(4, worn("Klubbe", 1), worn("Drageskjold", 2), armour="Lær")),
        (Viking(3, 2, 1, 0, (Arm(6, 2, breaks_shields=True),)), Viking(4, 2, 1, 2, (Arm(6, 1),), shield=2)),
        TRAITS,
    ),
}


@pytest.mark.parametrize("frequency", ["every-round", "once"])
@pytest.mark.parametrize("case", VERN_CASES)
def test_vern_equals_brute_force(case, frequency):
    sheets, plain, rulings = VERN_CASES[case]
    found = duel(VERN, *sheets, rulings | {"initiative-frequency": frequency})
    assert endings(found) == exactly(vern_duel(*plain, once=frequency == "once"))
    assert found.independent == (not rulings)
    assert found.rulings["initiative-frequency"] == frequency


@pytest.mark.parametrize("per_die", [True, False])
@pytest.mark.parametrize(
    ("turn", "bleeding", "first", "second"),
    [
        ("guard", 0, {}, {}),
        ("guard", 2, {}, {"bleeding": 2}),
        ("guard,counter", 0, {}, {"attacks": 0, "counter": True}),
        ("all-out,counter", 0, {"attacks": 2, "guard": 0}, {"attacks": 0, "counter": True}),
        ("all-out,manoeuvre", 0, {"attacks": 2, "guard": 0}, {"attack": 10, "guard": 0}),
    ],
)
def test_omen_equals_brute_force(turn, bleeding, first, second, per_die):
    rulings = {"damage-bonus": "per-die" if per_die else "per-roll"}
    sheets = soldier(2, armour=3), soldier(3, 4, armour=2, bleeding=bleeding)
    plain = Soldier(2, 10, 10, 3)._replace(**first), Soldier(3, 9, 9, 2)._replace(**second)
    found = duel(OMEN, *sheets, rulings, tactics={"turn": turn})
    assert endings(found) == exactly(omen_duel(*plain, per_die=per_die))
    assert (found.draw > 0) == ("counter" in turn)
    assert found.tactics["turn"] == turn


def everything(result):
    gear = [chance for (side,) in result.breaks for chance in side.values()]
    return [*endings(result), *result.rounds[:8], result.mean_rounds, *gear]


@pytest.mark.parametrize(
    "rulings",
    [{}]
    + [{key: option} for key, row in VERN.rules().tables.rulings.items() for option in list(row.options)[1:]],
    ids=str,
)
def test_solving_apart_equals_solving_together(rulings, monkeypatch):
    first = viking(6, worn("Armbrøst", 1), "Buklare", armour="Ringbrynje", courage=5)
    second = viking(7, worn("Kortsverd", 1), worn("Langbue", 1), vern=7)
    apart = duel(VERN, first, second, rulings)
    monkeypatch.setattr(DuelSolver, "independent", lambda *_: False)
    together = duel(VERN, first, second, rulings)
    assert everything(apart) == pytest.approx(everything(together), abs=1e-8)
    assert sum(endings(apart)) == exactly(1)
    assert sum(together.rounds) + together.longer + together.stalemate == exactly(1)


def test_a_long_race_in_which_misses_grow_rarer_equals_solving_together(monkeypatch):
    first, second = viking(14, "Stridsøks", "Kniv", armour="Lær"), viking(12, "Klubbe", armour="Hel-Harnisk")
    apart = duel(VERN, first, second)
    monkeypatch.setattr(DuelSolver, "independent", lambda *_: False)
    together = duel(VERN, first, second)
    assert apart.independent and apart.rounds[64] > 1e-8
    assert everything(apart) == pytest.approx(everything(together), abs=1e-8)
    assert apart.rounds[:70] == pytest.approx(together.rounds[:70], abs=1e-12)


def test_a_komplikation_is_taken_also_after_a_blow_from_one_who_takes_none():
    hero, foe = soldier(3, kind="pc"), soldier(3, kind="npc")
    only_the_hero = duel(OMEN, hero, foe, tactics={"complication": "damage,never"})
    assert endings(only_the_hero) == exactly(
        endings(duel(OMEN, hero, foe, tactics={"complication": "damage"}))
    )
    assert only_the_hero.draw > 0


def test_rounds_and_breaks_of_a_duel_that_can_be_done_by_hand():
    found = duel(VERN, viking(5, worn("Klubbe", 1)), viking(1))
    hit = 11 / 20 * 10 / 20
    assert found.rounds[:2] == exactly([hit, (1 - hit) * hit])
    assert found.mean_rounds == exactly(1 / hit)
    assert found.breaks[0][0] == exactly({"weapon": 1 / 6, "armour": 0, "shield": 0})
    assert pickle.loads(pickle.dumps(found)) == found


def test_a_duel_of_millions_of_rounds_is_solved_whole():
    clumsy = viking(3, "Stav", might=-8, agility=-8, base_hp=11, courage=0)
    nimble = viking(4, armour="Naglet Lær", agility=9)
    found = duel(VERN, clumsy, nimble)
    assert found.wins == exactly((1, 0))
    assert found.mean_rounds == pytest.approx(4 * 4 * 400 * 10, rel=1e-9)
    assert found.longer > 0.9


def test_nobody_can_end_it():
    wall = viking(9, "Kniv", armour="Hel-Harnisk")
    for found in (
        duel(VERN, wall, wall),
        duel(VERN, wall | {"weapons": ["Buklare"]}, wall, TRAITS),
        duel(OMEN, soldier(5), soldier(5), tactics={"turn": "counter"}),
        duel(OMEN, soldier(5, armour=6), soldier(5, armour=6)),
    ):
        assert endings(found) == exactly([0, 0, 0, 1])
        assert (found.rounds, found.mean_rounds) == ((), None)


def test_steel_on_steel_breaks_a_weapon_in_a_stalemate():
    found = duel(VERN, viking(9, "Kniv"), viking(9, vern=7), {"steel-on-steel": "on"})
    assert (found.stalemate, found.breaks[0][0]["weapon"]) == exactly((1, 1))


def test_a_changed_row_changes_the_answer():
    rules, pair = VERN.rules(), read(VERN, viking(9, "Klubbe"), viking(9, "Håndøks"))
    rows = {
        key: row.model_copy(update={"die": 8}) if row.name == "Klubbe" else row
        for key, row in rules.tables.weapons.items()
    }
    changed = Rules(rules.tables.model_copy(update={"weapons": rows}))
    assert solve_duel(VERN, rules, *pair).wins[0] == pytest.approx(solve_duel(VERN, rules, *pair).wins[1])
    assert solve_duel(VERN, changed, *pair).wins[0] > 0.55


@pytest.mark.parametrize(
    ("ruling", "option", "time"),
    [
        ("slow-spell-roll", "at-landing", "round"),
        ("slow-spell-caster", "free", "round"),
        ("concentration", "slow-only", "immediate"),
        ("concentration-trigger", "damage", "immediate"),
    ],
)
def test_the_rulings_on_magic_count(ruling, option, time):
    pair = caster(8, time, armour="Naglet Lær"), viking(8, "Klubbe")
    usual, other = duel(VERN, *pair), duel(VERN, *pair, {ruling: option})
    assert abs(usual.wins[0] - other.wins[0]) > 1e-3
    assert other.rulings[ruling] == option


@pytest.mark.parametrize("turn", ["guard", "counter,guard"])
def test_hordes_duel_as_they_fight(turn):
    pair = soldier(2, count=4, bleeding=1), soldier(4, count=2)
    sampled = fight(OMEN, pair[:1], pair[1:], tactics={"turn": turn}, fights=100_000)
    solved = duel(OMEN, *pair, tactics={"turn": turn})
    assert endings(solved) == pytest.approx(endings(sampled), abs=0.006)
    assert solved.mean_rounds == pytest.approx(sampled.mean_rounds, rel=0.01)


def test_what_changes_nothing_is_said():
    found = duel(
        VERN,
        viking(4, "Langbue", "Kniv", spells=["Lys"]),
        viking(4),
        {"declaration-order": "loser-first", "off-range": "impossible"},
    )
    assert all(word in " ".join(map(str, found.notes)) for word in ("declaration-order", "Lys", "Langbue"))


@pytest.mark.parametrize(
    ("game", "sheet", "tactics", "error", "words"),
    [
        (VERN, viking(5000, "Kniv"), {}, LimitError, "5,000 is past the limit of 1,000.*sample"),
        (VERN, caster(900, "now"), {}, LimitError, "Steps needed.*less health"),
        (VERN, caster(9, "now", "20d20"), {}, LimitError, "fewer dice"),
        (VERN, viking(5, damage_taken=5), {}, RuleError, "already out"),
        (OMEN, soldier(5, count=400), {}, LimitError, "4,400 is past the limit of 1,000"),
        (OMEN, soldier(5), {"turn": "countre"}, InputError, "Did you mean “counter”"),
        (OMEN, soldier(5), {"turns": "guard"}, InputError, "Did you mean “turn”"),
        (OMEN, soldier(5), {"turn": "guard,guard,guard"}, InputError, "3 options"),
    ],
)
def test_refusals(game, sheet, tactics, error, words):
    with pytest.raises(error, match=words):
        duel(game, sheet, sheet, tactics=tactics)
