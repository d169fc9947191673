import runpy
from fractions import Fraction
from pathlib import Path

import pytest

from slagbord import catalog
from slagbord.core.ruling_effects import effect_of, ranked_effects

RULINGS = [(game.id, ruling) for game in catalog.games() for ruling in game.rules().tables.rulings]
VERN = catalog.game("vern")


@pytest.mark.parametrize("game", catalog.games(), ids=catalog.GAME_IDS)
def test_the_probes_are_those_of_the_rulings(game):
    assert game.probes.keys() == game.rules().tables.rulings.keys()


@pytest.mark.parametrize(("game_id", "ruling"), RULINGS)
def test_every_option_gives_a_result_of_its_own(game_id, ruling):
    game = catalog.game(game_id)
    effect = effect_of(game, game.rules(), ruling)
    if game.probes[ruling].measure:
        assert all(each.measures or each.refusal for each in effect.options)
        results = [[measure.to_json() for measure in each.measures] for each in effect.options]
    else:
        # A ruling without numbers must have a scene, which that file plays under each option.
        results = runpy.run_path(str(Path(__file__).parents[1] / game_id / "test_fight.py"))["SCENES"][
            ruling
        ][1]
    assert len(set(map(repr, results))) == len(effect.ruling.options)


def test_the_shift_is_measured_from_the_option_in_force():
    def shifts(chosen):
        return [each.shift for each in effect_of(VERN, VERN.rules().with_rulings(chosen), "test-die").options]

    d20, two_d10, three_d6 = Fraction(7, 20), Fraction(28, 100), Fraction(35, 216)
    assert shifts({}) == [0, d20 - two_d10, d20 - three_d6]
    assert shifts({"test-die": "3d6"}) == [d20 - three_d6, two_d10 - three_d6, 0]


def test_a_refused_attack_loses_its_whole_chance_to_hit():
    allowed, refused = effect_of(VERN, VERN.rules(), "off-range").options
    assert refused.refusal
    assert refused.shift == allowed.measures[0].distribution.probability(True) == Fraction(81, 400)


def test_rulings_without_odds_rank_last():
    shifts = [effect.shift for effect in ranked_effects(VERN, VERN.rules())]
    with_odds = [shift for shift in shifts if shift is not None]
    assert shifts == sorted(with_odds, reverse=True) + [None] * 9
