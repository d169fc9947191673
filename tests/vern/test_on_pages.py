"""Vern's rolls as pages make them: what is asked first, who rolls which die, and what a paused roll keeps."""

import pytest

from slagbord.campaign.commands.settings import SetDifficulty
from slagbord.campaign.seats.actions import answer_seen, play_at_table
from slagbord.campaign.seats.odds import odds_view
from slagbord.campaign.seats.tokens import seat_everyone
from slagbord.campaign.seats.views import log_view, seen, sheet_view, table_view
from slagbord.campaigns import Entry
from slagbord.core.state.unknowns import Missing
from slagbord.errors import RuleError

BANDIT = "Banditt 1"


def tap(table, seat, *command, blank=(), physical=True, **fields):
    player = seat and table[seat].id
    return play_at_table(
        table.campaign, table.command(*command, **fields), player, physical=physical, blank=blank
    )


def answer(table, seat, *dice, choice=None):
    player = seat and table[seat].id
    (key,) = (each.key for each in table_view(table.campaign, player).questions if each.mine or not seat)
    return answer_seen(table.campaign, key, player=player, dice=dice, choice=choice, blank=())


def last_told(table):
    return " ".join(str(line.text) for line in table.campaign.log(1)[0].report.lines)


@pytest.mark.parametrize(
    ("command", "fields", "asked"),
    [
        ("attack", {}, "target"),
        ("cast", {}, "spell"),
        ("cast", {"spell": "Gnist"}, "target"),
        ("test", {}, "kind"),
    ],
)
def test_a_player_is_asked_for_what_she_left_out_and_offered_nobody_hidden(table, command, fields, asked):
    table.add(name="Skygge", kind="monster", hidden=True)
    with pytest.raises(Missing) as missing:
        tap(table, "Siv", command, "Siv", **fields)
    offered = [option.key for option in missing.value.unknown.options]
    assert (missing.value.field, bool(offered), table["Skygge"].id in offered) == (asked, True, False)


def test_a_blow_at_nobody_says_that_it_hurts_nobody(table):
    tap(table, "Ragna", "attack", "Ragna", blank=["target"])
    answer(table, "Ragna", 20)
    answer(table, "Ragna", 3)
    assert "no sheet takes the damage" in last_told(table)


@pytest.mark.parametrize(("command", "fields"), [("test", {"kind": "might"}), ("courage", {})])
def test_the_game_master_gives_the_vg(table, command, fields):
    roll = tap(table, "Ulf", command, "Ulf", physical=False, **fields)
    assert [option.key for option in roll.question.options] == [str(vg) for vg in range(6, 19, 2)]
    assert answer(table, None, choice="16").report.data["difficulty"] == 16
    table.campaign.do(SetDifficulty(to="8"))
    assert tap(table, "Ulf", command, "Ulf", physical=False, **fields).report.data["difficulty"] == 8


def test_a_hit_stays_a_hit_when_the_sheets_are_edited(table):
    tap(table, "Ragna", "attack", "Ragna", target=BANDIT)
    answer(table, "Ragna", 10)
    table.edit("Ragna", {"might": 0})
    table.edit(BANDIT, {"vern": 5, "hit_difficulty": 19})
    assert answer(table, "Ragna", 7).report.data["damage"] == 5
    assert table[BANDIT].hp == 3


def test_wear_follows_the_weapon_and_a_weapon_that_is_gone_cancels_the_roll(table):
    tap(table, "Ragna", "attack", "Ragna", target=BANDIT, weapon="Stridsøks")
    answer(table, "Ragna", 20)
    table.do("drop", "Ragna", weapon="Kniv", for_good=True)
    answer(table, "Ragna", 6)
    assert table["Ragna"].weapons[0].wear == 1
    tap(table, "Ragna", "attack", "Ragna", target=BANDIT)
    answer(table, "Ragna", 20)
    table.do("drop", "Ragna", weapon="Stridsøks", for_good=True)
    assert table.campaign.open_rolls() == []
    assert "has no Stridsøks" in last_told(table)


def test_attacking_again_goes_on_and_the_die_does_not_outlast_the_turn(table):
    table.fight(Ragna={})
    tap(table, "Ragna", "attack", "Ragna", target=BANDIT)
    first = answer(table, "Ragna", 20)
    assert tap(table, "Ragna", "attack", "Ragna", target=BANDIT).number == first.number
    table.do("pass", "Ragna")
    assert (table.campaign.open_rolls(), table.campaign.log(1)[0].kind) == ([], "cancel")


def test_initiative_is_rolled_once_and_each_side_rolls_its_own_die(table):
    table.do("start-fight")
    for name in ("Ulf", "Ragna"):
        tap(table, name, "initiative", name)
    roll = answer(table, "Ragna", 6)
    assert (roll.waits_for, roll.question.decider) == (None, "game-master")
    answer_seen(table.campaign, seen(table.campaign, roll, None).key, dice=[1])
    assert table.campaign.open_rolls() == []
    assert "already settled" in last_told(table)


def test_initiative_does_not_outlast_its_fight(table):
    table.do("start-fight")
    tap(table, "Ulf", "initiative", "Ulf")
    table.do("end-fight")
    assert table.campaign.open_rolls() == []


@pytest.mark.parametrize("hidden", [False, True])
def test_a_player_rolls_her_own_dodge_and_concentration(table, hidden):
    seat_everyone(table.campaign)
    table.add(name="Klo", kind="monster", damage_die=2, hidden=hidden)
    table.fight("Klo", Siv={"spell": "Gnist"})
    roll = tap(table, None, "attack", "Klo", target="Siv", physical=False)
    assert (str(roll.question.prompt), roll.waits_for) == ("Siv: Unnvike", table["Siv"].id)
    assert str(answer(table, "Siv", 1).question.prompt) == "Siv: Konsentrasjonstest"
    table.edit("Siv", {"resonance": -3})
    entry = answer(table, "Siv", 9)
    assert isinstance(entry, Entry)
    assert entry.report.data["concentration"]
    told = log_view(table.campaign, table["Siv"].id)[0]
    assert [die.value for line in told.lines for die in line.dice] == [1, 9]
    assert {"Hit", "The concentration holds"} <= {str(line.text) for line in told.lines}
    assert ("Klo" in told.model_dump_json()) != hidden


def test_a_player_sees_her_damage_die_but_not_the_damage(table):
    table.do("attack", "Ragna", target=BANDIT, dice=[15, 7], player="Ragna")
    lines = {str(line.text): line for line in log_view(table.campaign, table["Ragna"].id)[0].lines}
    assert ([die.value for die in lines["Damage die"].dice], lines["Damage"].value) == ([7], None)


def test_a_players_estimate_rests_on_what_her_screen_shows_and_nothing_else(table):
    def estimate(name, **sheet):
        table.add(name=name, **sheet)
        odds = odds_view(table.campaign, table.command("attack", "Ragna", target=name), table["Ragna"].id)
        return [each.distribution for each in odds.estimate]

    monster = estimate("A", kind="monster")
    assert monster == estimate("B", kind="monster", armour="Hel-Harnisk", hit_difficulty=18)
    assert monster != estimate("C", kind="npc") == estimate("D", kind="npc", agility=4)
    assert monster == estimate("E", kind="npc", hp=0), "one who is out does not dodge"


def test_the_sheets_buttons_show_what_the_rolls_add(table):
    table.rule("disadvantage-form", "minus-2")
    table.edit("Ragna", {"courage": 3})
    sheet = sheet_view(table.campaign, table["Ragna"].id, None)
    for score in (*sheet.attributes, *sheet.tests):
        assert table.do("test", "Ragna", kind=score.id, dice=[10]).data["total"] == 10 + score.bonus
    assert table.do("attack", "Ragna", target=BANDIT, dice=[2]).data["total"] == 2 + sheet.weapons[0].to_hit


def test_an_action_of_an_earlier_round_cannot_be_undone(table):
    table.fight(Ragna={})
    table.do("attack", "Ragna", target=BANDIT, result="miss")
    number = table.campaign.log(1)[0].number
    table.do("pass", BANDIT)
    table.round(Ragna={})
    table.do("attack", "Ragna", target=BANDIT, result="miss")
    with pytest.raises(RuleError, match="later action"):
        table.campaign.undo(number)


def test_the_hidden_dice_of_an_npc_are_asked_of_the_game_master(table):
    table.add(name="Kari", kind="npc")
    roll = table.campaign.do(table.command("attack", "Ragna", target="Kari"), dice=[18], physical=True)
    assert (str(roll.question.prompt), roll.question.decider) == ("Kari: Unnvike", "game-master")
