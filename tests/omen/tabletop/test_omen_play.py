import pytest

from slagbord.campaigns import Edit
from slagbord.errors import AccessError, InputError, LimitError, RuleError
from slagbord.omen import GAME
from slagbord.omen.sheet.character import sized
from slagbord.omen.tabletop import TABLETOP, CraftItem, MeleeAttack, OmenCharacter, PickLock, PlainCheck, Wait

RULES = GAME.rules()
BOW = {"name": "Krigsbåge", "bonus": 4, "loaded": True}


def told(report):
    return " ".join(str(line.text) for line in report.lines)


def test_a_sheet_reads_as_typed_and_reads_its_own_dump():
    typed = {
        "Game": "OMEN",
        "NAME": "Åsa",
        "Hälsa": "9",
        "kamp": "+5",
        "skills": "närkamp, Flink",
        "armour": "1",
    }
    character = OmenCharacter.from_sheet(typed, RULES)
    shown = character.shown(RULES)
    assert [shown[key] for key in ("health", "combat", "skills", "armour")] == [9, 5, ["Närkamp", "Flink"], 1]
    assert OmenCharacter.from_sheet(character.model_dump(mode="json"), RULES) == character
    assert OmenCharacter.from_sheet(shown, RULES) == character


@pytest.mark.parametrize(
    ("keys", "error", "words"),
    [
        ({"health": 10**9}, LimitError, "limit"),
        ({"game": "vern"}, InputError, "not OMEN"),
        ({"skills": "Närkmap"}, InputError, "Närkamp"),
    ],
)
def test_a_bad_sheet_is_refused(keys, error, words):
    with pytest.raises(error, match=words):
        OmenCharacter.from_sheet({"name": "A", **keys}, RULES)


def test_every_action_has_a_command_with_all_its_fields():
    commands = TABLETOP.commands(RULES)
    for key, action in GAME.actions(RULES).items():
        assert action.model_fields.keys() <= commands[key].model_fields.keys()


def test_the_soldier_shoots_at_two_farmers(table):
    game = table({"combat": 5, "skills": "Pricksäkerhet", "weapons": BOW}, {"combat": 4, "count": 2})
    game.do("start-fight", order=["Bo", "Ada"])
    game.do("defend", actor="Bo", defence="duck")
    game.do("next-turn")
    shot = game.do("ranged", 6, 6, 5, 5, 5, actor="Ada", target="Bo", distance=25).data
    assert (shot["value"], shot["resistance"], game["Bo"]["damage"], game["Bo"]["fatigue"]) == (11, 10, 4, 3)


def test_nothing_spills_over_in_a_horde(table):
    game = table(bo={"count": 3, "health": 2})
    game.do("damage", actor="Bo", amount=50)
    assert (game["Bo"]["count"], game["Bo"]["damage"]) == (2, 0)


def test_a_stray_shot_hits_the_ally_instead_without_skarpskytt(table):
    game = table({"skills": "Skarpskytt", "weapons": BOW}, more=[{"name": "Cy"}])
    game.do("start-fight", order=["Cy", "Ada", "Bo"])
    game.do("move", actor="Cy", to="Bo")
    game.do("next-turn")
    game.do("aim", actor="Ada")
    game.do("ranged", 2, 2, 6, 2, 2, 2, actor="Ada", target="Bo", resistance=6)
    assert (game["Cy"]["damage"], game["Cy"]["fatigue"], game["Bo"]["damage"]) == (3, 3, 0)


def test_motvarn_can_fell_both_and_undo_restores_them(table):
    game = table({"health": 3, "weapons": "Dolk"}, {"health": 3})
    game.do("start-fight", order=["Bo", "Ada"])
    game.do("defend", actor="Bo", counter=True)
    game.do("next-turn")
    before = game["Ada"], game["Bo"], game.state
    game.do("melee", 5, 5, *[4] * 6, 1, actor="Ada", target="Bo", complication=True)
    assert (game["Ada"]["condition"], game["Bo"]["condition"], game["Ada"]["weapons"][0]["wear"]) == (
        "down",
        "down",
        2,
    )
    game.campaign.undo()
    assert (game["Ada"], game["Bo"], game.state) == before


def test_the_fallen_never_open_a_round(table):
    game = table(more=[{"name": "Cy"}, {"name": "Di"}])
    game.do("start-fight", order=["Ada", "Bo", "Cy", "Di"])
    game.do("next-turn")
    game.do("damage", actor="Ada", amount=21)
    assert [game.do("next-turn").data["turn"] for _ in range(3)] == ["Cy", "Di", "Bo"]


def test_leaving_a_melee_gives_one_free_attack_and_bars_the_shot(table):
    game = table({"weapons": BOW})
    game.do("start-fight", order=["Bo", "Ada"])
    game.do("move", actor="Bo", to="Ada")
    game.do("next-turn")
    with pytest.raises(RuleError, match="Lugn"):
        game.do("move", actor="Ada", speed="sprint")
    game.do("move", actor="Ada")
    game.do("melee", 1, 1, actor="Bo", target="Ada")
    with pytest.raises(RuleError, match="turn of Ada"):
        game.do("melee", actor="Bo", target="Ada")
    with pytest.raises(RuleError, match="move and shoot"):
        game.do("ranged", actor="Ada", target="Bo")
    assert game.do("ranged", 1, 1, actor="Ada", target="Bo", override="A trick").data["degree"] == "VML"


def test_a_treatment_covers_new_wounds_and_ends_when_the_helper_falls(table):
    game = table({"health": 50, "bleeding": 1})
    game.do("stop-bleeding", 10, 10, 2, actor="Bo", target="Ada")
    game.do("damage", actor="Ada", bleeding="heavy")
    game.do("wait")
    assert (game["Ada"]["damage"], game["Ada"]["bleeding"]) == (6, 0)
    game.do("damage", actor="Ada", bleeding="normal")
    game.do("stop-bleeding", 10, 10, 1, actor="Bo", target="Ada")
    game.do("damage", actor="Bo", amount=21)
    assert "broken off" in told(game.do("wait", rounds=2))


def test_motgift_heals_only_poison_and_sovande_acts_each_minute(table):
    doses = ["Gift", {"extract": "Gift", "effects": "Sövande"}, {"extract": "Medicin", "effects": "Motgift"}]
    game = table({"health": 30, "damage": 4, "extracts": doses})
    game.do("dose", 1, 1, 1, actor="Ada", extract="poison")
    game.do("dose", 2, 2, 2, actor="Ada", extract="poison", effect=["sleeping"])
    game.do("wait", minutes=5)
    assert (game["Ada"]["damage"], game["Ada"]["fatigue"]) == (4, 5)
    game.do("wait", hours=6)
    assert (game["Ada"]["damage"], game["Ada"]["fatigue"]) == (10, 9)
    game.do("dose", actor="Ada", extract="medicine")
    game.do("wait", hours=12)
    assert game["Ada"]["damage"] == 4


def test_a_delayed_fast_poison_and_a_drug_that_wears_off(table):
    poison = {"extract": "Gift", "effects": "fast-acting, delayed", "delay_hours": 2}
    game = table(
        {"extracts": [poison, {"extract": "Visionär drog", "hours": 1, "effects": "changed-duration"}]}
    )
    game.do("dose", 5, actor="Ada", extract="poison")
    game.do("dose", actor="Ada", extract="visionary-drug")
    assert [game.do(check, actor="Ada").data["value"] for check in ("sense", "lockpick", "check")] == [
        2,
        -2,
        0,
    ]
    assert game["Ada"]["damage"] == 0
    game.do("wait", hours=3)
    assert (game["Ada"]["damage"], game.do("sense", actor="Ada").data["value"]) == (6, 2)
    game.do("wait", hours=1)
    assert game["Ada"]["doses"] == []


def test_the_example_of_sleep_and_a_preview_that_changes_nothing(table):
    game = table(rulings={"sleep": "on"})
    assert (
        game.campaign.odds(Wait(hours=40), rulings=game.rulings)["minutes_passed"].probability(24 * 60) == 1
    )
    seen = []
    for hours in (17, 4, 4, 4, 4, 4):
        game.do("wait", hours=hours, through=True)
        seen.append((game["Ada"]["temporary"], game["Ada"]["condition"]))
    assert seen == [
        (5, "unhurt"),
        (10, "unhurt"),
        (15, "wounded"),
        (20, "wounded"),
        (25, "down"),
        (30, "down"),
    ]


def test_seven_rounds_into_plate_counts_as_medium(table):
    plate = {"name": "Plåt", "kind": "armour", "weight": "heavy", "armour": 3}
    game = table({"items": plate}, rulings={"donning": "on"})
    assert game.do("equip", actor="Ada", item="Plåt", helper="Bo").data["rounds"] == 5
    game.campaign.undo()
    game.do("equip", actor="Ada", item="Plåt")
    game.do("wait", rounds=7)
    assert game.do("fall", 6, 6, actor="Ada", height=3).data["effects"]["strain"] == 8


def test_the_examples_of_size():
    rules = RULES.with_rulings({"size": "on"})
    assert [sized(rules, bulk, 1) for bulk in (1, 2)] == [1.5, 3]
    # A rider of 16 Bök with 8 of gear uses 8 and 4 of a horse's Bärförmåga.
    assert [sized(rules, capacity, 2) for capacity in (8, 4)] == [16, 8]


def test_a_climber_falls_half_way_or_wears_a_kit(table):
    game = table({"items": "Brygdpaket"})
    game.do("mobility", 1, 1, 3, 4, actor="Ada", height=10)
    game.do("mobility", 3, 3, 2, actor="Ada", height=10, complication=True, worn_item="Brygdpaket")
    assert (game["Ada"]["damage"], game["Ada"]["fatigue"], game["Ada"]["items"][0]["wear"]) == (4, 3, 1)


def test_the_highest_utfall_decides_who_picks_where(table):
    game = table(more=[{"name": "Cy"}, {"name": "Di"}])
    game.do("sneak", actor="Ada", metres=50)
    assert "Ada picks where the sneaker is noticed, from 0 to 50 m" in told(
        game.do("vigilance", 5, 5, actor="Bo", target="Ada")
    )
    assert "Cy picks" in told(game.do("vigilance", 7, 7, actor="Cy", target="Ada"))
    assert "tied" in told(game.do("vigilance", 7, 7, actor="Di", target="Ada"))


def test_a_lock_keeps_its_secrets(table):
    seen = []
    for difficulty, t3 in (("hard", 1), ("very-hard", 3)):
        game = table({"agility": 20})
        game.do("lock", name="Port", difficulty=difficulty)
        entry = game.campaign.do(
            PickLock(actor="Ada", lock="Port"), dice=[10, 10, t3], player=game["Ada"]["id"]
        )
        seen.append(([line for line in entry.report.lines if line.audience == "public"], game.state["scene"]))
    assert seen[0] == seen[1]


def test_a_player_sets_no_number(table):
    game = table()
    with pytest.raises(AccessError):
        game.campaign.do(MeleeAttack(actor="Ada", target="Bo", base=9), player=game["Ada"]["id"])


def test_points_and_the_reroll_carry_over(table):
    game = table({"skills": "Noggrann"})
    roll = game.campaign.do(PlainCheck(actor="Ada", take_time=True), dice=[1, 1], ask=True)
    roll = game.campaign.answer(roll.number, choice="reroll", dice=[2, 2])
    game.campaign.answer(roll.number, choice="complication")
    assert (game["Ada"]["reroll_used"], game["Ada"]["complication_points"]) == (True, 1)
    assert game.do("check", 1, 4, 5, actor="Bo", spend_point="Ada").data["outcome"] == 9
    game.do("new-session")
    assert (game["Ada"]["reroll_used"], game["Ada"]["complication_points"]) == (False, 0)


def test_a_soft_kit_cannot_work_iron_and_poor_material_caps_the_item(table):
    kit = {"name": "Grovhantverkspaket", "material": "Brons"}
    game = table(
        {"experience": 20, "items": kit, "materials": ["Järn", {"material": "Trä", "quality": "Kass"}]}
    )
    with pytest.raises(RuleError, match="Hårdhet 2"):
        game.do("craft", actor="Ada", item="shield", material="iron")
    roll = game.campaign.do(CraftItem(actor="Ada", item="shield", material="wood"), dice=[9, 9], ask=True)
    game.campaign.answer(roll.number)
    game.do("wait", hours=16)
    assert (game["Ada"]["items"][1]["quality"], len(game["Ada"]["materials"])) == ("poor", 1)


def test_things_change_hands(table):
    game = table({"weapons": "Dolk +2"})
    game.do("give", actor="Ada", item="järn", count=3)
    game.do("give", actor="Ada", item="iron", count=2, target="Bo")
    game.do("give", actor="Ada", item="dolk", target="Bo")
    game.do("drop", actor="Ada", item="Järn")
    assert (game["Ada"]["bulk"], game["Bo"]["materials"][0]["units"], game["Bo"]["weapons"][0]["bonus"]) == (
        0,
        2,
        2,
    )


def test_everything_that_the_demo_suggests_works(cli, tmp_path):
    cli.text("campaign demo --game omen", tmp_path / "demo.db")
    for line in TABLETOP.demo().things_to_try:
        assert cli.text(f"omen {line} --seed 1 --campaign", tmp_path / "demo.db")


@pytest.mark.parametrize(
    ("light", "expected"),
    [("dim", [3, 3, 3, 0, 6, 0]), ("dark", [6, 6, 6, 3, 9, 3]), ("glare", [0, 0, 0, 0, 9, 0])],
)
def test_the_scene_gives_each_check_its_own_light(table, light, expected):
    game = table({"skills": "Spåra"})
    game.do("scene", light=light)
    checks = ("track", "vigilance", "stop-bleeding", "melee", "ranged", "mobility")
    assert [game.do(check, actor="Ada").data["resistance"] for check in checks] == expected
    assert game.do("melee", actor="Ada", light="bright").data["resistance"] == 0


def test_a_thrown_weapon_gets_no_pricksakerhet(table):
    game = table({"skills": "Pricksäkerhet", "weapons": "Spjut +3"})
    assert game.do("ranged", actor="Ada", target="Bo").data["value"] == 3


def test_a_repair_needs_a_hard_enough_kit_and_keeps_its_material_on_ml(table):
    sword = {"name": "Svärd", "material": "Järn", "quality": "Ypperlig", "wear": 3}
    game = table({"skills": "Hantverk", "weapons": sword, "materials": "Järn"})
    with pytest.raises(RuleError, match="too hard"):
        game.do("repair", actor="Ada")
    game.do("give", actor="Ada", item="Grovhantverkspaket", material="bronze")
    roll = game.do("repair", 10, 10, actor="Ada").data
    assert (roll["resistance"], roll["degree"], game["Ada"]["materials"][0]["units"]) == (12, "ML", 1)


def test_a_paused_roll_keeps_the_numbers_that_it_began_with(table):
    game = table({"weapons": "Svärd +3"})
    roll = game.campaign.do(MeleeAttack(actor="Ada", target="Bo"), dice=[5, 5], ask=True)
    game.do("drop", actor="Ada", item="Svärd")
    assert game.campaign.answer(roll.number).report.data["outcome"] == 13


def test_sleepers_wake_late_and_stiff(table):
    game = table({"armour": 2}, rulings={"sleep": "on"})
    game.do("rest", lie_down=True)
    game.do("wait", hours=3)
    assert game.do("vigilance", actor="Ada").data["resistance"] == 3
    game.do("start-fight", order=["Ada", "Bo"])
    assert (game.state["fight"]["order"][0]["points"], game["Ada"]["temporary"]) == (1, 4)
    assert game["Ada"]["conditions"] == ["Överraskad", "Liggande"]


def test_loading_takes_the_turn_that_the_campaign_says(table):
    game = table({"weapons": "Båge"})
    game.campaign.do(Edit(document="procedure", changes={"costs.load": "1"}))
    game.do("start-fight", order=["Ada", "Bo"])
    for _ in range(2):
        game.do("load", actor="Ada")
        game.do("ranged", 1, 1, actor="Ada", target="Bo")
    with pytest.raises(RuleError, match="not enough left"):
        game.do("load", actor="Ada")
