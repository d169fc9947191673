"""Other rules, table values, even duels, tactic against tactic, shields and the rulings that matter most."""

import pytest

from slagbord import balance, catalog
from slagbord.errors import InputError, LimitError, RuleError, SlagbordError
from slagbord.house_rules import HouseRules
from slagbord.lab.stakes import duel_shifts
from slagbord.lab.tactics import tactics_by_side
from slagbord.reference.contents import questions

RAGNA = {"game": "vern", "name": "Ragna", "might": 2, "weapons": ["Stridsøks"]}
ULF = {"game": "vern", "name": "Ulf", "might": 2, "base_hp": 8, "weapons": ["Klubbe"]}
SWORD, DAGGER = {"name": "Svärd", "bonus": 3}, {"name": "Dolk", "bonus": 2}
BO = {"game": "omen", "name": "Bo", "combat": 4, "health": 4, "weapons": [SWORD, DAGGER]}
ALF = {"game": "omen", "name": "Alf", "combat": 4, "health": 4, "weapons": [{"name": "Yxa", "bonus": 4}]}
SMALL_AXE = '[vern.weapons."Stridsøks"]\ndie = 4\n[vern.numbers]\nbase_hp = 6\n'


def first_wins(*duellists, **options):
    return balance.duel(*duellists, **options).wins[0]


def test_two_rule_files_give_what_each_gives_alone_also_in_what_a_sheet_leaves_out(tmp_path):
    (path := tmp_path / "ours.toml").write_text(SMALL_AXE, encoding="utf-8")
    ours = HouseRules(SMALL_AXE)
    printed, changed = first_wins(RAGNA, ULF), first_wins(RAGNA, ULF, rules=ours)
    assert printed > changed + 0.2
    assert balance.compare_duel(RAGNA, ULF, against={"rules": path})["wins.1"].values == (printed, changed)
    back = balance.compare_duel(RAGNA, ULF, against={"rules": "none"}, rules=ours)
    assert back["wins.1"].values == (changed, printed)
    with pytest.raises(InputError, match="nothing for OMEN"):
        balance.compare_duel(BO, ALF, against={"rules": path})


def test_a_swept_table_value_equals_a_file_with_it_in_duels_fights_and_tournaments():
    files = [HouseRules(f'[vern.weapons."Stridsøks"]\ndie = {die}') for die in (4, 8)]
    sweep, sample = "weapons.Stridsøks.die=4,8", {"fights": 300, "seed": 1, "workers": 1}
    duels = tuple(first_wins(RAGNA, ULF, rules=each) for each in files)
    assert balance.compare_duel(RAGNA, ULF, sweep=sweep)["wins.1"].values == duels
    played = (balance.tournament(RAGNA, ULF, rules=each, workers=1).builds for each in files)
    scores = tuple(build.score for builds in played for build in builds if build.name == "Ragna")
    assert balance.compare_tournament(RAGNA, ULF, sweep=sweep, workers=1)["Ragna"].values == scores
    fights = tuple(balance.fight(RAGNA, [ULF, ULF], rules=each, **sample).wins[0] for each in files)
    assert fights[0] < fights[1]
    assert balance.compare_fight(RAGNA, [ULF, ULF], sweep=sweep, **sample)["wins.1"].values == fights


def test_a_table_value_is_laid_over_the_house_rules_in_use():
    ours = SMALL_AXE + "[vern.weapons.Klubbe]\nremoved = true\n"
    found = balance.compare_duel(RAGNA, ULF, against={"numbers.base_hp": "9"}, rules=HouseRules(ours))
    assert found["wins.1"].values[1] == first_wins(RAGNA, ULF, rules=HouseRules(ours.replace("= 6", "= 9")))


@pytest.mark.parametrize(
    "sweep", ["weapons.Stridsoxe.die=4,6", "weapons.Stridsøks.dye=4,6", "numbers.base_hp=4,x", "might=1,x,2"]
)
def test_a_faulty_variant_is_refused_before_any_work(sweep):
    steps = []
    with pytest.raises(SlagbordError):
        balance.compare_duel(RAGNA, ULF, sweep=sweep, progress=lambda *done: steps.append(done))
    assert steps == []


def test_work_past_a_limit_is_refused_before_any_is_done():
    steps = []
    with pytest.raises(LimitError, match="fewer fights"):
        balance.compare_fight(RAGNA, ULF, sweep="might=0..9", fights=50_000_000)
    with pytest.raises(LimitError):
        balance.compare_duel(RAGNA, ULF, sweep="base_hp=5,6,1000", progress=lambda *done: steps.append(done))
    assert steps == []


def test_gear_that_is_named_has_the_sheets_numbers_or_is_refused():
    found = balance.compare_duel(BO, ALF, sweep="weapons=Svärd,dolk,Yxa,Spjut +1")["wins.1"].values
    weapons = (SWORD, DAGGER, *ALF["weapons"], {"name": "Spjut", "bonus": 1})
    assert found == tuple(first_wins(BO | {"weapons": [each]}, ALF) for each in weapons)
    assert len(set(found)) == 4
    for sweep in ("weapons=Svärd,Spjut", "weapons.1=Svärd,Spjut"):
        with pytest.raises(InputError, match="“Spjut” is on none"):
            balance.compare_duel(BO, ALF, sweep=sweep)


def test_even_gives_the_nearest_value_and_its_duel():
    found = balance.even(ULF, ULF | {"base_hp": 5}, vary="base_hp=3..8")
    assert (found.value, found.wins) == (5, pytest.approx((0.5, 0.5), abs=0.02))
    assert found.to_json()["wins"] == list(balance.duel(ULF | {"base_hp": 5}, ULF | {"base_hp": 5}).wins)
    lopsided = balance.even(RAGNA, ULF, vary="base_hp=12..14")
    assert (lopsided.value, lopsided.study.parts[0][1].findings[1].kind) == (12, "one-sided")


def test_a_duel_that_nobody_can_win_is_not_even():
    wall = {"game": "vern", "name": "Mur", "weapons": ["Kniv"], "armour": "Hel-Harnisk"}
    with pytest.raises(RuleError, match="Nobody can win"):
        balance.even(wall, wall, vary="base_hp=3..4")


def test_each_cell_of_a_matrix_is_that_duel():
    caster = ULF | {"base_hp": 2, "resonance": 3, "spells": [{"name": "Gnist", "tier": 1, "damage": "1d12"}]}
    found = balance.matrix(caster, caster, of="magic")
    row, column = map(found.options.index, ("always", "never"))
    assert found.wins[row][column] == balance.duel(caster, caster, tactics={"magic": "always,never"}).wins
    assert found.wins[row][column] != found.wins[column][row]
    safest = max(found.options, key=lambda each: min(found.scores[found.options.index(each)]))
    assert found.study.parts[0][1].subjects("safest")[0] == safest


def test_a_weapon_with_a_shield_is_a_build():
    options = {"rulings": {"trait-effects": "on"}}
    grid = {"weapon": ["Klubbe"], "shield": ["none", "kite-shield"], "armour": ["none"], "base_hp": [4]}
    best, _ = balance.tournament(game="vern", grid=grid, workers=1, **options).builds
    assert best.axes == {"shield": "kite-shield"}
    assert best.score > 0.5
    swept = balance.compare_duel(ULF, ULF, sweep="weapons=Klubbe,Klubbe+kite-shield", **options)
    assert swept["wins.1"].values[1] == first_wins(
        ULF | {"weapons": ["Klubbe", "kite-shield"]}, ULF, **options
    )
    with pytest.raises(InputError, match="no shield"):
        balance.tournament(game="vern", grid=grid | {"shield": ["none", "Kniv"]})


@pytest.mark.parametrize(("duellists", "gear"), [((RAGNA, ULF), "Stridsøks"), ((BO, ALF), "+3")])
def test_a_duel_says_what_each_carried(duellists, gear):
    first, _ = balance.duel(*duellists).study.parts[0][1].table("carried")
    assert gear in str(first["gear"][0])


@pytest.mark.parametrize(("game", "ruling"), [("omen", "damage-bonus"), ("vern", "trait-effects")])
def test_the_questions_that_decide_duels_come_first(game, ruling):
    game = catalog.game(game)
    order = [each.terms[0] for each in questions(game, game.rules())[0].entries]
    shifts = duel_shifts(game, game.rules())
    assert ruling in order[:4]
    assert order[: len(shifts)] == list(shifts)
    assert "helpless-fall" not in shifts


def test_a_duel_that_never_ends_is_not_compared_as_one_of_no_rounds():
    wall = {"game": "vern", "name": "Mur", "might": 2, "weapons": ["Kniv"], "armour": "Hel-Harnisk"}
    found = balance.compare_duel(wall, wall | {"name": "Vegg"}, sweep="weapons.Kniv.die=4,8")
    assert found["stalemate"].values[0] == pytest.approx(1)
    assert found["stalemate"].values[1] < 1
    assert "mean_rounds" not in [each.key for each in found.differences]


@pytest.mark.parametrize("skills", [[], ["Pricksäkerhet"]])
def test_distances_are_swept_from_the_nearest_and_help_an_archer(skills):
    bow = {"name": "Båge", "kind": "ranged-weapon", "bonus": 3}
    archer = {"game": "omen", "name": "Skytt", "combat": 3, "skills": skills, "weapons": [bow]}
    swordsman = {"name": "Knekt", "combat": 3, "weapons": [{"name": "Svärd", "bonus": 3}]}
    wins = balance.compare_duel(archer, swordsman, sweep="distance")["wins.1"].values
    assert list(wins) == sorted(set(wins))


@pytest.mark.parametrize(("game", "most"), [("omen", 100), ("vern", 36)])
def test_the_sides_start_at_any_whole_distance_up_to_a_limit(game, most):
    tactics = catalog.game(game).arena.tactics
    assert [side["distance"] for side in tactics_by_side(tactics, {"distance": f"07,{most}"}, 2)] == [
        "7",
        str(most),
    ]
    for refused in ("0", "1.5", str(most + 1)):
        with pytest.raises(InputError, match="distance"):
            tactics_by_side(tactics, {"distance": refused}, 2)
