"""Checks in their situation: pages ask for what is missing, and results claim only what happened."""

import pytest

from slagbord.campaign.seats.actions import answer_seen, ask_for_roll, play_at_table
from slagbord.campaign.seats.odds import odds_view
from slagbord.campaign.seats.tokens import seat_everyone
from slagbord.campaign.seats.views import log_view, seen, table_view
from slagbord.campaigns import Edit, Entry, OpenRoll
from slagbord.core.state.unknowns import Missing
from slagbord.errors import InputError
from slagbord.omen import GAME
from slagbord.omen.rolls.base import BaseCheck
from slagbord.omen.upgrades import open_roll_2

CIA = {"name": "Cia"}
SMITH = {"skills": ["Hantverk"], "items": ["Grovhantverkspaket +2"], "materials": ["3 Järn"]}
AXE = {"name": "Yxa", "wear": 1}


def id_of(game, name):
    return game.campaign.world().find(name).id


def command(game, name, /, actor="Ada", **fields):
    return game.campaign.commands()[name](actor=id_of(game, actor), **fields)


def tap(game, name, /, blank=(), physical=False, **fields):
    made = command(game, name, **fields)
    return play_at_table(game.campaign, made, made.actor, blank=blank, physical=physical)


def answer(game, roll, player=None, **given):
    return answer_seen(game.campaign, seen(game.campaign, roll, player).key, player=player, blank=(), **given)


def finish(game, step, *dice):
    """Type these dice when they are asked for, and take the default at every choice."""
    left = list(dice)
    while isinstance(step, OpenRoll):
        wanted = getattr(step.question, "count", 0)
        step, left = answer(game, step, dice=left[:wanted]), left[wanted:]
    return step


def text(report):
    return "\n".join(str(line.text) for line in report.lines)


def read_by(game, name):
    entries = log_view(game.campaign, id_of(game, name))
    return [(str(each.title), [str(line.text) for line in each.lines]) for each in entries]


def test_each_keyword_of_a_form_has_its_place_in_the_plan():
    rules = GAME.rules()
    for form in GAME.actions(rules).values():
        plan = form().plan(rules) if issubclass(form, BaseCheck) else form.plan_type()
        tables = form.row(rules).modifiers if issubclass(form, BaseCheck) else {}
        for name, field in form.model_fields.items():
            if name not in tables and not field.is_required():
                assert (getattr(plan, name) or None) == (field.default or None), (form.id, name)


def test_a_shot_with_no_distance_has_the_nearest_rows_resistance(table):
    data = table({"combat": 9}).do("ranged", 4, 3, actor="Ada", target="Bo").data
    assert (data["resistance"], data["degree"]) == (6, "DL")


def test_a_blank_subject_is_one_that_is_not_known(table):
    data = table().do("information", 6, 6, actor="Ada").data
    assert (data["resistance"], data["degree"]) == (9, "VML")


@pytest.mark.parametrize(
    ("check", "fields", "field", "options"),
    [
        ("melee", {}, "target", ["Bo", "Cia", "None of these"]),
        ("ranged", {"thrown": True}, "target", ["Bo", "Cia", "None of these"]),
        ("influence", {}, "target", ["Bo", "Cia", "None of these"]),
        ("stop-bleeding", {}, "target", ["Cia", "Bo", "None of these"]),
        ("lockpick", {}, "lock", ["Kistan", "None of these"]),
        ("information", {}, "subject", ["Troll", "None of these"]),
        ("repair", {}, "material", ["Iron"]),
        ("craft", {"item": "melee-weapon"}, "material", ["Iron"]),
        ("craft", {}, "item", None),
        ("brew", {}, "extract", None),
        ("check", {}, "attribute", None),
    ],
)
def test_a_player_is_asked_for_what_she_can_tell(table, check, fields, field, options):
    ada = SMITH | {"weapons": [AXE], "skills": ["Ytlig kunskap (Troll)"]}
    game = table(ada, more=[CIA | {"bleeding": 1}, {"name": "Varg", "kind": "npc", "hidden": True}])
    game.do("lock", name="Kistan")
    with pytest.raises(Missing) as missing:
        tap(game, check, **fields)
    offered = [str(each.label) for each in missing.value.unknown.options]
    assert (missing.value.field, game.campaign.open_rolls()) == (field, [])
    assert options is None or [want in got for want, got in zip(options, offered, strict=True)] == [
        True
    ] * len(offered)


@pytest.mark.parametrize(
    ("check", "fields", "row", "resistance"),
    [
        ("check", {"attribute": "combat"}, "hard", 15),
        ("mobility", {}, "easy", 3),
        ("sense", {}, "normal", 9),
        ("lockpick", {}, "normal", 9),
        ("information", {}, "easy", 12),
        ("track", {}, "easy", 3),
        ("vigilance", {}, "hidden", 12),
        ("influence", {"target": "Bo"}, "none", 3),
    ],
)
def test_the_game_master_answers_with_one_tap(table, check, fields, row, resistance):
    game = table({"skills": ["Spåra"]})
    roll = tap(game, check, physical=True, **fields)
    assert (roll.waits_for, roll.progress.dice) == (None, {})
    roll = answer(game, roll, choice=row)
    assert roll.waits_for == id_of(game, "Ada")
    assert finish(game, roll, 10, 10).report.data["resistance"] == resistance


def test_a_standing_difficulty_spares_the_question(table):
    game = table()
    game.do("set-difficulty", to="hard")
    assert finish(game, tap(game, "mobility")).report.data["resistance"] == 15


@pytest.mark.parametrize(("check", "fields"), [("track", {}), ("sense", {"take_time": True})])
def test_moving_the_clock_needs_consent_and_names_who_bleeds(table, check, fields):
    game = table({"experience": 20}, more=[CIA | {"bleeding": 1}])
    game.do("set-difficulty", to="easy")
    roll = tap(game, check, **fields)
    assert "Cia bleeds meanwhile." in str(roll.question.prompt)
    assert (roll.waits_for, game["Cia"]["damage"]) == (None, 0)
    finish(game, roll)
    assert game["Cia"]["damage"] > 0


@pytest.mark.parametrize(
    ("check", "claims"),
    [
        ("ranged", ["hit"]),
        ("melee", ["blow"]),
        ("influence", ["won over"]),
        ("lockpick", ["Opened", "yields"]),
        ("craft", ["finished"]),
        ("repair", ["spent"]),
        ("stop-bleeding", ["will stop", "Rounds:"]),
    ],
)
def test_a_script_that_leaves_something_out_is_told_no_more_than_happened(table, check, claims):
    told = text(table(SMITH | {"weapons": [AXE]}).do(check, 10, 10, actor="Ada"))
    assert [claim for claim in claims if claim in told] == []


def test_a_repair_spends_the_material_that_was_named(table):
    game = table(SMITH | {"weapons": [AXE]})
    assert "spent: 1" in text(game.do("repair", 10, 10, actor="Ada", material="Järn"))
    assert game["Ada"]["materials"][0]["units"] == 2


def test_a_player_picks_a_lock_whose_name_is_all_she_knows(table):
    game = table()
    game.do("lock", name="Kistan", trap=True)
    view = table_view(game.campaign, id_of(game, "Ada"))
    assert view.board.locks == ()
    lock = game.state["locks"][0]["id"]
    data = finish(game, tap(game, "lockpick", lock=lock, physical=True), 8, 8).report.data
    assert (data["resistance"], data["degree"], game.state["locks"][0]["opened"]) == (9, "ML", False)


@pytest.mark.parametrize(
    ("choice", "locks"), [(0, [("Dörr", "easy"), ("dörr 2", "hard")]), (1, [("Dörr", "hard")])]
)
def test_a_page_asks_before_it_replaces_a_shut_lock(table, choice, locks):
    game = table()
    game.do("lock", name="Dörr", difficulty="easy")
    set_up = game.campaign.command("lock")
    with pytest.raises(Missing) as asked:
        play_at_table(game.campaign, set_up(name="dörr", difficulty="hard"))
    play_at_table(game.campaign, set_up(name=asked.value.unknown.options[choice].key, difficulty="hard"))
    assert [(each["name"], each["difficulty"]) for each in game.state["locks"]] == locks


def test_a_hidden_lock_does_not_exist_for_a_player_until_it_is_shown(table):
    def answers(game):
        found = []
        for fields in ({}, {"lock": "Valvet"}):
            with pytest.raises(InputError) as refusal:
                tap(game, "lockpick", **fields)
            found.append((str(refusal.value), getattr(refusal.value, "unknown", None)))
        return found, read_by(game, "Ada")

    plain, secret = table(), table()
    for game in (plain, secret):
        game.do("lock", name="Kistan")
    secret.do("lock", name="Valvet", hidden=True)
    assert answers(plain) == answers(secret)
    secret.do("show-lock", lock="valvet")
    assert "Valvet is locked" in str(read_by(secret, "Ada"))
    assert finish(secret, tap(secret, "lockpick", lock="Valvet")).report.data["resistance"] == 9


@pytest.mark.parametrize(("hide", "asks"), [("difficulty", True), ("blind", False), ("dummy", False)])
def test_nobody_is_asked_to_keep_a_result_that_she_cannot_see(table, hide, asks):
    game = table()
    ask_for_roll(game.campaign, [command(game, "sense", difficulty="easy", hide=hide)], blank=())
    answer(game, game.campaign.open_rolls()[0])
    assert any(each.asks("after-roll") for each in game.campaign.open_rolls()) == asks


def test_a_players_odds_do_not_depend_on_the_lock(table):
    def estimate(**lock):
        game = table()
        game.do("lock", name="Kistan", **lock)
        odds = odds_view(game.campaign, command(game, "lockpick", lock="Kistan"), id_of(game, "Ada"))
        return odds.lines, [each.distribution for each in odds.estimate]

    assert estimate(difficulty="easy") == estimate(difficulty="hard", trap=True)


def test_the_second_pick_of_an_opened_lock_is_dropped(table):
    game = table({"agility": 9}, more=[CIA])
    game.do("lock", name="Kistan")
    asked = [command(game, "lockpick", actor=each, lock="Kistan") for each in ("Ada", "Cia")]
    ask_for_roll(game.campaign, asked, blank=())
    finish(game, answer(game, game.campaign.open_rolls()[0], choice="own-dice"), 10, 10)
    assert game.campaign.open_rolls() == []
    assert any("Kistan is already open." in line for _, lines in read_by(game, "Cia") for line in lines)


def test_a_paused_attack_keeps_its_numbers_and_its_weapon(table):
    game = table({"combat": 4, "weapons": ["Dolk +2", "Yxa +1"]}, {"health": 40})
    roll = answer(game, tap(game, "melee", target="Bo", weapon="Dolk", physical=True), dice=[4, 4])
    game.campaign.do(Edit(actor="Ada", changes={"combat": 0}))
    game.do("drop", actor="Ada", item="Dolk")
    (roll,) = game.campaign.open_rolls()
    data = finish(game, roll, 1, 1, 1, 1).report.data
    assert (data["value"], data["degree"], game["Bo"]["damage"]) == (6, "L", 2)


def test_the_defender_rolls_the_dice_of_her_counter(table):
    game = table()
    seat_everyone(game.campaign)
    blow = command(game, "melee", actor="Bo", target="Ada", counter=True, result="DL", override="So be it")
    roll = play_at_table(game.campaign, blow)
    assert (str(roll.question.prompt), roll.waits_for) == ("Motvärn dice", id_of(game, "Ada"))
    assert isinstance(answer(game, roll, roll.waits_for, dice=[2, 2, 2]), Entry)
    assert (game["Bo"]["damage"], game["Bo"]["fatigue"]) == (3, 3)


def test_a_players_odds_count_what_she_can_see(table):
    game = table({"weapons": [{"name": "Jaktbåge", "bonus": 2, "loaded": True}]}, {"health": 90}, [CIA])
    game.do("start-fight", order=("Cia", "Bo", "Ada"))
    game.do("melee", actor="Cia", target="Bo")

    def estimate(check):
        odds = odds_view(game.campaign, command(game, check, target="Bo"), id_of(game, "Ada"))
        return {each.path[-1]: each.distribution for each in odds.estimate}

    shot, unguarded = estimate("ranged"), estimate("melee")
    exact = game.campaign.odds(command(game, "ranged", target="Bo"))
    assert shot["mishap"].probability(True) == exact["mishap"].probability(True) > 0
    assert shot["ally_hit"].probability(True) > 0
    game.do("next-turn")
    game.do("defend", actor="Bo")
    assert estimate("melee")["strain"].mean() < unguarded["strain"].mean()


def test_the_sheets_button_shows_what_the_roll_adds(table):
    game = table({"experience": 1, "skills": ["Vana", "Vaksamhet"]})
    rolls = table_view(game.campaign, id_of(game, "Ada")).sheet.rolls
    (sources,) = (each.sources for each in rolls if each.command == "vigilance")
    assert (
        sum(int(str(each).split()[-1]) for each in sources)
        == game.do("vigilance", actor="Ada").data["value"]
        == 5
    )


def test_the_next_stretch_keeps_the_exposure(table):
    game = table()
    game.do("sneak", actor="Ada", exposure="hidden", activity="hiding")
    game.do("sneak", actor="Ada")
    assert game.do("vigilance", actor="Bo", target="Ada").data["resistance"] == 15


def test_a_sneaker_reads_how_it_went(table):
    game = table(more=[{"name": "Varg", "kind": "npc", "hidden": True}])
    for watcher, face in (("Bo", 1), ("Varg", 1), ("Varg", 10), ("Bo", 10)):
        game.do("sneak", actor="Ada")
        game.do("vigilance", face, face, actor=watcher, target="Ada")
    game.do("sneak", actor="Ada", stop=True)
    log = read_by(game, "Ada")
    results = {line for _, lines in log for line in lines if "notice" in line}
    assert results == {"Bo does not notice Ada.", "Ada is noticed.", "Bo notices Ada."}
    assert {"Ada: Next stretch", "Ada: Stop sneaking"} < {title for title, _ in log}
    assert "Varg" not in str(log) and sum("out of sight" in title for title, _ in log) == 3


@pytest.mark.parametrize(
    ("check", "fields"),
    [
        ("track", {"difficulty": "easy"}),
        ("lockpick", {"lock": "Kistan"}),
        ("vigilance", {"target": "Bo", "complication": True}),
    ],
)
def test_a_blind_roll_looks_like_a_dummy(table, check, fields):
    def after(hide):
        game = table()
        game.do("lock", name="Kistan", difficulty="very-easy")
        game.do("sneak", actor="Bo", exposure="exposed")
        game.campaign.random.seed(1)
        finish(game, play_at_table(game.campaign, command(game, check, hide=hide, **fields)))
        view = table_view(game.campaign, id_of(game, "Ada"))
        return read_by(game, "Ada"), view.board, view.sheet, view.characters

    assert after("blind") == after("dummy")


def test_a_roll_left_open_in_format_1_keeps_its_numbers(table):
    fields = {"base": 4, "gear": 2, "skill": False, "armour": 1, "distance": None, "thrown": False}
    remembered = {"check": {"fields": fields, "terms": [[{}, -2]], "worn": None}}
    body = {
        "command": "ranged",
        "input": {"actor": "Ada", "resistance": 1},
        "progress": {"remembered": remembered},
    }
    game = table({"combat": 9})
    game.do("scene", light="dark", distance=100)
    data = game.do("ranged", **open_roll_2(body)["input"]).data
    assert (data["value"], data["resistance"]) == (4, 1)
