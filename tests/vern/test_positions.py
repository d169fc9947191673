import pytest

BANDIT = "Banditt 1"


def place(table, **at):
    for name, position in at.items():
        table.do("position", BANDIT if name == "bandit" else name, at=position)


def test_a_melee_attack_out_of_reach_is_refused_until_one_has_moved(table):
    place(table, Ragna=0, bandit=4)
    table.fight(Ragna={})
    assert "4 Skritt away" in table.refusal("attack", "Ragna", target=BANDIT)
    assert "moves 3 Skritt, to 3" in table.told("move", "Ragna", to=BANDIT, player="Ragna")
    assert table.do("attack", "Ragna", target=BANDIT, dice=[20, 1]).data["hit"]


def test_one_moves_up_to_ones_skritt_each_round_in_ones_own_turn(table):
    place(table, Ragna=0, bandit=40)
    table.fight(Ragna={})
    steps = table.shown("Ragna")["steps"]
    assert "cannot do that now" in table.refusal("move", BANDIT, to="Ragna")
    assert f"{steps} Skritt left" in table.refusal("move", "Ragna", at=steps + 1)
    table.do("move", "Ragna", at=-1)
    assert f"to {steps - 2}." in table.told("move", "Ragna", to=BANDIT)
    assert "0 Skritt left" in table.refusal("move", "Ragna", to=BANDIT)
    table.do("pass", "Ragna")
    table.do("pass", BANDIT)
    table.round(Ragna={})
    assert f"moves {steps} Skritt" in table.told("move", "Ragna", to=BANDIT)


def test_a_long_weapon_reaches_two_skritt(table):
    table.do("give", "Ulf", weapon="Stav")
    place(table, Ulf=0, bandit=2)
    table.fight(Ulf={"weapon": "Stav"})
    table.do("attack", "Ulf", target=BANDIT, dice=[1])
    assert "reaches 1" in table.refusal("attack", BANDIT, target="Ulf")


@pytest.mark.parametrize(
    ("bands", "steps", "off_range"), [("tight", 18, False), ("tight", 19, True), ("wide", 36, False)]
)
def test_positions_give_a_shot_its_band(table, bands, steps, off_range):
    table.rule("range-bands", bands)
    table.do("give", "Ulf", weapon="Kortbue")
    place(table, Ulf=0, bandit=steps)
    shot = {"weapon": "Kortbue", "target": BANDIT}
    assert f"{steps} Skritt away" in table.refusal("attack", "Ulf", range="near", player="Ulf", **shot)
    assert ("outside the best range" in table.told("attack", "Ulf", player="Ulf", **shot)) == off_range


def test_only_the_game_master_can_shoot_past_the_last_band(table):
    table.do("give", "Ulf", weapon="Langbue")
    place(table, Ulf=0, bandit=37)
    assert "No weapon carries 37" in table.refusal("attack", "Ulf", weapon="Langbue", target=BANDIT)
    assert table.do("attack", "Ulf", weapon="Langbue", target=BANDIT, range="long", dice=[20, 20, 1]).data[
        "hit"
    ]


def test_a_position_ends_with_its_scene(table):
    place(table, Ulf=0)
    table.do("scene", new=True)
    assert "has no position" in table.refusal("move", "Ulf", at=1)
