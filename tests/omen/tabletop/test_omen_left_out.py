"""What the manual says to do where the source has no rule."""

LABELS = ["Jughird", "Kvick", "Flyfotad", "Orientera", "Stigfinnare", "Berusningsvana", "Nattstrykare"]
LABELS += ["Stadig", "Flink", "Packåsna", "Vana (Skog)"]


def test_traits_that_are_only_named_are_labels(table):
    game = table({"skills": LABELS})
    assert game["Ada"]["skills"] == LABELS
    for check in ("melee", "mobility", "track", "vigilance"):
        assert game.do(check, actor="Ada").data["value"] == 0


def test_a_vana_for_one_place_adds_when_it_is_said_to_fit(table):
    game = table({"skills": ["Vana (Skog)"]})
    assert game.do("vigilance", actor="Ada", habit=True).data["value"] == 2
    assert game.do("track", actor="Ada", skill=True).data["value"] == 2


def test_poison_on_a_weapon_is_a_dose_that_armour_does_not_stop(table):
    game = table({"extracts": ["Gift"]}, {"armour": 3, "health": 20})
    game.do("dose", 1, 2, 3, actor="Ada", extract="poison", target="Bo")
    game.do("wait", hours=12)
    assert (game["Bo"]["damage"], game["Bo"]["fatigue"]) == (9, 0)
