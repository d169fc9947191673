from random import Random

import pytest

from slagbord.campaign.seats.views import table_view
from slagbord.campaigns import create_campaign
from slagbord.errors import SlagbordError
from slagbord.vern.tabletop.procedures import turns

BANDIT, SHADOW = "Banditt 1", "Skygge"
PARTY = ("Ragna", "Ulf")


@pytest.fixture
def twin(table, tmp_path):
    with create_campaign(tmp_path / "twin.db", "vern", demo=True) as campaign:
        yield type(table)(campaign)


def as_seen(table, name):
    view = table_view(table.campaign, table[name].id)
    log = [entry.model_dump(exclude={"time"}) for entry in view.log]
    return view.board, view.sheet, view.characters, view.questions, log


def response(table, name, command, **fields):
    try:
        table.do(command, name, player=name, **fields)
    except SlagbordError as refusal:
        return str(refusal)


def let_the_shadow_act(table, random):
    for turn in turns.turns_now(table.campaign.world()):
        if turn.who.name == SHADOW and random.random() < 0.5:
            wishes = [
                {},
                {"weapon": "Kortbue"},
                {"spell": "Ildstorm"},
                {"spell": "Blendlys"},
                {"action": "wait"},
            ]
            if turn.command == "declare":
                table.do("declare", SHADOW, **random.choice(wishes))
            elif turn.command == "release":
                table.do("release", SHADOW, place="Far off", dice=[1, 1])
            else:
                table.do("cast" if turn.command == "cast" else "pass", SHADOW)
            return 1
    return 0


@pytest.mark.parametrize("seed", range(3))
def test_players_cannot_tell_that_a_fighter_is_hidden(table, twin, seed):
    random, acted = Random(seed), 0
    twin.add(name=SHADOW, kind="monster", hidden=True, weapons="Kniv, Kortbue", spells="Ildstorm, Blendlys")
    for ruling in ("declaration-order", "initiative-frequency", "phase-order"):
        options = list(table.campaign.world().rules.tables.rulings[ruling].options)
        for each in (table, twin):
            each.rule(ruling, options[seed % len(options)])
    table.do("start-fight", players=PARTY, opponents=BANDIT)
    twin.do("start-fight", players=PARTY, opponents=(BANDIT, SHADOW))
    for _ in range(18):
        acted += let_the_shadow_act(twin, random)
        name, slip = random.choice(PARTY), random.choice([("pass", {}), ("declare", {"correct": True})])
        assert response(table, name, slip[0], **slip[1]) == response(twin, name, slip[0], **slip[1])
        due, dice = turns.turns_now(table.campaign.world()), random.choice([[6, 1], [1, 6]])
        for each in (table, twin):
            if not due:
                each.do("initiative", dice=dice)
            else:
                each.do("declare" if due[0].command == "declare" else "pass", due[0].who.name)
        assert as_seen(table, name) == as_seen(twin, name)
    for each in (table, twin):
        each.do("damage", BANDIT, amount=99)
    assert as_seen(table, "Ulf") == as_seen(twin, "Ulf")
    assert (acted > 2, twin.now[0]) == (True, None)


def test_a_hidden_fighter_acts_even_if_the_round_has_gone_on(table):
    table.add(name=SHADOW, kind="monster", hidden=True)
    table.fight(BANDIT, SHADOW, Ragna={"action": "wait"})
    table.do("pass", BANDIT)
    assert table.now == ("initiative", [SHADOW])
    assert table.do("attack", SHADOW, target="Ragna", dice=[1, 5]).data["damage"] == 2
    assert "cannot do that now" in table.refusal("attack", SHADOW, target="Ragna")
    table.do("initiative", dice=[6, 1])
    assert table.now == ("declaration", [BANDIT, "Ragna", SHADOW])


def test_a_fight_against_the_unseen_alone_waits_for_them(table):
    table.add(name=SHADOW, kind="monster", hidden=True)
    table.fight(SHADOW, Ragna={"action": "wait"})
    assert table.now == ("melee", [SHADOW])
    assert "waiting for the game master" in str(table_view(table.campaign, table["Ragna"].id).board.status)


def test_a_monster_that_is_revealed_joins_the_fight(table):
    table.add(name=SHADOW, kind="monster", hidden=True)
    table.fight(Ragna={"action": "wait"})
    table.edit(SHADOW, {"hidden": False})
    table.do("pass", BANDIT)
    table.do("initiative", dice=[6, 1])
    assert table.now == ("declaration", [BANDIT, "Ragna", SHADOW])


def test_a_hidden_player_plays_on_her_own_screens(table):
    table.do("start-fight", players=PARTY, opponents=BANDIT)
    table.edit("Ragna", {"hidden": True})
    table.do("initiative", dice=[6, 1])
    own, other = (table_view(table.campaign, table[name].id) for name in PARTY)
    assert (own.sheet.turn.standing, "Ragna" in str(own.board.status)) == ("due", True)
    assert "Ragna" not in other.board.model_dump_json()
    for name in PARTY:
        table.do("declare", name, player=name)
    table.do("declare")
    assert table.do("attack", "Ragna", target=BANDIT, player="Ragna", dice=[20, 3]).data["hit"]
