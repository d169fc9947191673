"""Two campaigns that differ only in a secret must look the same to the players."""

import pytest

from slagbord.campaign.visibility.sight import lines_in_sight


def seen(report):
    return [(str(line.text), line.value) for line in lines_in_sight(report.lines)]


def told(report):
    return " ".join(str(line.text) for line in report.lines)


def test_a_lie_is_noted_for_the_game_master_alone(table):
    games = {truth_die: table() for truth_die in (2, 3)}
    reports = [
        game.do("information", 10, 10, truth_die, actor="Ada", subject="Runor", complication=True)
        for truth_die, game in games.items()
    ]
    assert seen(reports[0]) == seen(reports[1])
    assert [game["Ada"]["secret_notes"] for game in games.values()] == [
        "Komplikation (Information): Runor",
        "",
    ]


@pytest.mark.parametrize(
    ("check", "key"),
    [
        ("melee", "armour"),
        ("melee", "health"),
        ("ranged", "armour"),
        ("ranged", "shield"),
        ("influence", "experience"),
        ("vigilance", "agility"),
    ],
)
def test_a_roll_against_an_npc_hides_its_numbers(table, check, key):
    reports = []
    for value in {"health": (50, 60), "shield": (False, True)}.get(key, (1, 2)):
        game = table({"combat": 20, "experience": 20}, {"health": 50, key: value})
        reports.append(game.do(check, actor="Ada", target="Bo"))
    assert seen(reports[0]) == seen(reports[1])


@pytest.mark.parametrize(
    ("dice", "trap", "noise"), [((1, 1), True, "+4"), ((4, 4), False, None), ((5, 5), False, "0")]
)
def test_a_lock_springs_its_trap_on_vml_and_is_heard_on_vml_and_dl(table, dice, trap, noise):
    game = table(rulings={"noise": "on"})
    game.do("lock", name="Port", difficulty="very-easy", trap=True)
    said = told(game.do("lockpick", *dice, actor="Ada", lock="Port"))
    assert ("The trap goes off" in said, game.state["locks"][0]["trap"]) == (trap, not trap)
    assert f"{noise}, with no Lönndom" in said if noise else "Vaksamhet" not in said


@pytest.mark.parametrize(("actor", "alike"), [("Bo", True), ("Ada", False)])
def test_players_are_told_what_is_left_of_their_own_points_only(table, actor, alike):
    game = table()
    game.do("start-fight", order=sorted(["Ada", "Bo"], key=lambda name: name != actor))
    first, second = (game.do("move", actor=actor) for _ in range(2))
    assert told(first) != told(second)
    assert (seen(first)[0] == seen(second)[0]) is alike
    assert lines_in_sight(first.lines)[0].topic == "routine"


def test_a_lock_makes_no_roll_for_noise_while_the_draft_is_off(table):
    assert "Vaksamhet" not in told(table().do("lockpick", 1, 1, actor="Ada"))


@pytest.mark.parametrize(
    ("command", "fields"),
    [
        ("fall", {"height": 6}),
        ("mobility", {"height": 12, "resistance": 30}),
        ("melee", {"target": "Ada", "counter": True, "resistance": 30}),
    ],
)
def test_harm_that_an_npc_brings_on_itself_hides_its_armour(table, command, fields):
    games = [table(bo={"health": 50, "armour": armour}) for armour in (0, 2)]
    reports = [game.do(command, actor="Bo", **fields) for game in games]
    assert games[0]["Bo"]["damage"] > games[1]["Bo"]["damage"]
    assert seen(reports[0]) == seen(reports[1])
