"""What every roll of every game must do without a campaign."""

from contextlib import suppress
from random import Random

import pytest

from slagbord import catalog
from slagbord.errors import SlagbordError
from tests.conformance.random_play import WORDS, made_up_value

ROLLS = {
    f"{game.id}-{key}": (game, model)
    for game in catalog.games()
    for key, model in game.actions(game.rules()).items()
}


def allowed_setups(game, model, random, count):
    prompts = model.prompts(game.rules())
    while count:
        chosen = [prompt for prompt in prompts if prompt.required or random.random() < 0.2]
        values = {each.name: made_up_value(each, None, WORDS, random) for each in chosen}
        with suppress(SlagbordError):
            action = model(**values | {each.name: [values[each.name]] for each in chosen if each.many})
            yield action, action.odds()
            count -= 1


@pytest.mark.parametrize(("game", "model"), ROLLS.values(), ids=ROLLS)
def test_a_roll_is_one_that_its_odds_allow_and_can_be_typed_in(game, model):
    for seed, (action, odds) in enumerate(allowed_setups(game, model, Random(0), 12)):
        rolled = action.roll(seed=seed).to_json()
        for measure in odds.measures:
            assert sum(chance for _, chance in measure.rows()) == 1
            holder = rolled["effects"] if measure.path[0] == "effects" else rolled
            if measure.path[-1] in holder:
                assert measure.distribution.probability(holder[measure.path[-1]]) > 0
        if getattr(action, "lower_to", None) is None:
            typed = action.roll(dice=[face for draw in rolled["dice"] for face in draw["faces"]]).to_json()
            assert all(all(draw["typed"]) for draw in typed["dice"])
            assert typed | {"dice": None} == rolled | {"dice": None}
