"""The choices after the dice, and what each says that it would change."""

from slagbord.core.actions.questions import Progress
from slagbord.core.actions.run import Pending, Result
from slagbord.omen import Check, Craft, Melee, Repair


def paused(action, *dice):
    step = action.attempt(Progress(given=dice, ask=True))
    assert isinstance(step, Pending)
    return step


def effects(step):
    return {option.key: str(option.effect) for option in step.question.options}


def answer(action, step, key):
    return action.attempt(step.progress.answered(key))


def test_advantage_offers_every_sum_and_warns_of_mishaps():
    check = Check(advantage=1, risky=True)
    step = paused(check, 9, 6, 4)
    assert effects(step) == {
        "15": "Utfall 15: Success (L), with an Olycka.",
        "13": "Utfall 13: Success (L).",
        "10": "Utfall 10: Partial success (DL).",
    }
    done = answer(check, step, "13").outcome
    assert (done.outcome, done.mishap) == (13, False)


def test_the_opponent_picks_when_the_surplus_is_theirs():
    step = paused(Check(opposing_advantage=1), 9, 6, 4)
    assert (step.question.decider, step.question.options[0].key) == ("game-master", "10")


def test_a_complication_shows_its_gain_and_then_asks_its_cost():
    attack = Melee()
    step = paused(attack, 6, 6, 1, 1, 1, 1, 5)
    assert "Damage dice: 3 → 4." in effects(step)["complication"]
    assert "Cost: Slitage on the gear." in effects(step)["complication"]
    step = answer(attack, step, "complication")
    assert (list(effects(step)), step.question.decider) == (["wear", "damage", "point"], "game-master")
    done = answer(attack, step, "damage").outcome
    assert (done.outcome, done.effects["strain"], done.effects["complication_damage"]) == (13, 4, 5)


def test_a_complication_that_buys_nothing_says_so():
    assert "That changes nothing." in effects(paused(Melee(), 5, 5))["complication"]
    assert "That changes nothing." in effects(paused(Craft(), 7, 8))["complication"]
    assert "No number changes." in effects(paused(Melee(), 7, 8))["complication"]
    assert "No number changes." in effects(paused(Repair(wear=1), 7, 8))["complication"]
    assert "Motvärn dice: 2 → 0." in effects(paused(Melee(counter=True), 7, 8))["complication"]


def test_a_change_in_motvarn_is_not_crowded_out():
    assert "Motvärn dice: 3 → 4." in effects(paused(Melee(counter=True), 6, 6))["lower-to-9"]


def test_lowering_offers_the_worse_degrees():
    attack = Melee()
    step = paused(attack, 7, 7)
    assert list(effects(step)) == ["accept", "complication", "lower-to-12", "lower-to-9", "lower-to-6"]
    assert "Damage dice: 4 → 2." in effects(step)["lower-to-9"]
    done = answer(attack, step, "lower-to-9").outcome
    assert (done.degree, done.effects["damage_dice"]) == ("ML", 2)


def test_noggrann_rerolls_once_and_only_with_time_taken():
    assert "reroll" not in effects(paused(Check(meticulous=True), 1, 1))
    check = Check(meticulous=True, take_time=True)
    step = answer(check, paused(check, 1, 1, 6, 6), "reroll")
    assert "reroll" not in effects(step)
    done = answer(check, step, "accept").outcome
    assert (done.outcome, done.rerolled) == (14, True)


def test_risky_rolls_and_npcs_are_not_asked():
    for check in (Check(risky=True), Check(npc=True)):
        assert isinstance(check.attempt(Progress(given=(6, 6), ask=True)), Result)


def test_a_pause_survives_being_stored():
    step = Check().attempt(Progress(ask=True))
    stored = Progress.model_validate_json(step.progress.model_dump_json())
    rolled = sum(die.value for dice in step.progress.dice.values() for die in dice)
    assert Check().attempt(stored.answered("accept")).outcome.outcome == rolled
