"""A hidden fighter leaves no trace in what the players see or are answered."""

from random import Random

import pytest

from slagbord.campaign.seats.odds import odds_view
from slagbord.campaign.seats.views import seen, table_view
from slagbord.campaigns import Edit, RemoveCharacter
from slagbord.errors import SlagbordError

ARMED = {"health": 5, "combat": 6, "weapons": "Svärd +3, Jaktbåge +2", "bleeding": 1}
CY = {"name": "Cy", **ARMED}
WOLF = {"name": "Varg", "kind": "monster", "hidden": True, "health": 500, "bleeding": 1}
IN_SIGHT = ["Ada", "Bo", "Cy"]


def id_of(game, name):
    return game.campaign.world().find(name).id


def view_of(game, name):
    view = table_view(game.campaign, id_of(game, name)).model_dump(mode="json")
    return view | {"name": "", "log": [entry | {"time": ""} for entry in view["log"]]}


def answer_to(game, who, command, fields):
    """Play as that player, or as the game master for Bo, and give what comes back to a player."""
    player = None if who == "Bo" else id_of(game, who)
    made = game.campaign.commands()[command](actor=who, **fields)
    try:
        odds = odds_view(game.campaign, made, player) if player and "target" in fields else None
        step = game.campaign.do(made, seed=1, player=player)
    except SlagbordError as refusal:
        return player and str(refusal)
    shown = player and seen(game.campaign, step, player).model_dump(mode="json") | {"time": ""}
    return shown, odds and (odds.lines, [each.distribution for each in odds.estimate])


def some_action(random, current):
    who = current if random.random() < 0.8 else random.choice(IN_SIGHT)
    other = random.choice([each for each in IN_SIGHT if each != who])
    actions = [
        *[("next-turn", {})] * 4,
        ("melee", {"target": other}),
        ("ranged", {"target": other}),
        ("move", {"to": other}),
        ("move", {"withdraw": random.random() < 0.5}),
        ("defend", {}),
        ("aim", {}),
        ("load", {}),
    ]
    return who, *random.choice(actions)


def lurk(game, random):
    """Let the wolf do what harms nobody, and sometimes leave its turn open."""
    while game.state["fight"]["turn"] == "Varg" and random.random() < 0.8:
        command, fields = random.choice(
            [("move", {"to": random.choice(IN_SIGHT)}), ("aim", {}), ("defend", {}), ("next-turn", {})]
        )
        try:
            game.do(command, **fields, **({} if command == "next-turn" else {"actor": "Varg"}))
        except SlagbordError:
            continue


@pytest.mark.parametrize("place", range(4))
def test_a_fight_looks_the_same_at_every_step_with_a_hidden_fighter_as_without(table, place):
    plain, secret = table(ARMED, ARMED, [CY]), table(ARMED, ARMED, [CY, WOLF])
    plain.do("start-fight", order=IN_SIGHT)
    secret.do("start-fight", order=[*IN_SIGHT[:place], "Varg", *IN_SIGHT[place:]])
    players, wolf = Random(place), Random(place)
    for _ in range(40):
        lurk(secret, wolf)
        assert view_of(secret, "Ada") == view_of(plain, "Ada")
        action = some_action(players, plain.state["fight"]["turn"])
        assert answer_to(secret, *action) == answer_to(plain, *action), action
    assert secret["Varg"]["damage"] > 1
    for game in (plain, secret):
        game.do("end-fight")
        game.do("wait", hours=1, through=True)
    assert view_of(secret, "Cy") == view_of(plain, "Cy")


def test_a_hidden_fighter_is_drawn_joins_moves_leaves_and_is_removed_unseen(table):
    plain, secret = table(more=[CY]), table(more=[CY, WOLF])
    plain.do("start-fight", order=IN_SIGHT, shuffle=True)
    secret.do("start-fight", order=["Varg", *IN_SIGHT], shuffle=True)
    for command in ("reorder", "leave-fight", "join-fight"):
        secret.do(command, actor="Varg")
    secret.campaign.do(RemoveCharacter(actor="Varg"))
    assert view_of(secret, "Ada") == view_of(plain, "Ada")


def test_a_fight_among_the_hidden_is_none_to_a_player(table):
    plain, secret = table(), table(more=[WOLF, WOLF | {"name": "Lo"}])
    secret.do("start-fight", order=["Varg", "Lo"])
    assert [secret.do("next-turn").data["turn"] for _ in range(3)] == ["Lo", "Varg", "Lo"]
    for command in ("next-turn", "track", "defend"):
        assert answer_to(secret, "Ada", command, {}) == answer_to(plain, "Ada", command, {})
    secret.do("end-fight")
    assert view_of(secret, "Ada") == view_of(plain, "Ada")


def test_the_game_master_is_led_through_every_turn(table):
    game = table(more=[WOLF])
    game.do("start-fight", order=["Ada", "Bo", "Varg"])
    turns = [game.do("next-turn").data for _ in range(4)]
    assert [(each["round"], each["turn"]) for each in turns] == [
        (1, "Bo"),
        (1, "Varg"),
        (2, "Ada"),
        (2, "Bo"),
    ]


def test_last_rounds_gard_holds_against_the_hidden_fighter_whose_turn_came_first(table):
    game = table(ARMED, more=[WOLF])
    game.do("start-fight", order=["Ada", "Varg"])
    game.do("defend", actor="Ada")
    game.do("next-turn")
    assert game.state["fight"]["order"][0]["defences"] == []
    assert game.do("melee", 1, 1, actor="Varg", target="Ada").data["resistance"] == 6 + 3


def test_a_fighter_who_is_revealed_keeps_its_turn(table):
    game = table(more=[WOLF])
    game.do("start-fight", order=["Varg", "Ada", "Bo"])
    game.campaign.do(Edit(actor="Varg", changes={"hidden": False}))
    assert view_of(game, "Ada")["board"]["fight"]["turn"] == id_of(game, "Varg")
    assert "turn of Varg" in answer_to(game, "Ada", "defend", {})
    game.do("next-turn")
    latest = table_view(game.campaign, id_of(game, "Ada")).log[0]
    assert str(latest.lines[-1].text) == "Round 1: Ada acts."


def test_a_hidden_player_character_has_her_own_turn_clocks_and_log(table):
    game = table(more=[CY | {"hidden": True}, WOLF])
    game.do("start-fight", order=["Varg", "Cy", "Ada", "Bo"])
    before, own = view_of(game, "Ada"), view_of(game, "Cy")
    assert own["board"]["fight"]["turn"] == id_of(game, "Cy")
    assert [clock["name"] for clock in own["board"]["clocks"]] == ["Cy"]
    assert own["sheet"]["moves"]["attacks"]
    for command in ("defend", "next-turn"):
        assert answer_to(game, "Cy", command, {})[0]["lines"]
    assert "Varg" not in str(view_of(game, "Cy"))
    assert view_of(game, "Ada") == before


def test_rounds_that_only_the_hidden_count_are_not_told(table):
    games = [table({"bleeding": 1}, {"hidden": True, "bleeding": bleeding}) for bleeding in (0, 1)]
    for game in games:
        game.do("stop-bleeding", 10, 10, 2, actor="Ada")
    assert [game.do("wait").data["rounds_passed"] for game in games] == [2, 31]
    assert view_of(games[0], "Ada") == view_of(games[1], "Ada")


@pytest.mark.parametrize(
    ("target", "victim", "turns_ended", "damage"),
    [("Ada", "Ada", [], 1), ("Ada", "Ada", ["Ada"], 1), ("Bo", "Bo", [], 0), ("Bo", "Ada", [], 0)],
)
def test_bleeding_from_a_hidden_fighter_starts_with_the_next_turn(table, target, victim, turns_ended, damage):
    game = table({"health": 50}, {"health": 50}, [WOLF])
    game.do("start-fight", order=["Varg", "Ada", "Bo"])
    for each in turns_ended:
        game.do("next-turn", actor=each)
    game.do("melee", actor="Varg", target=target)
    game.do("damage", actor=victim, bleeding="normal")
    before = game[victim]["damage"]
    game.do("next-turn", actor="Varg")
    assert game[victim]["damage"] - before == damage
