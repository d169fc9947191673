"""Adventures as files: what goes out, what comes in, and what is refused."""

import json
from base64 import b64encode
from io import BytesIO

import pytest
from PIL import Image

from slagbord import catalog
from slagbord.campaign import adventure_files
from slagbord.campaign.adventure.encounters import Encounter, find_encounter
from slagbord.campaign.adventure.loot import Chest
from slagbord.campaign.adventure.pages import Page, find_page
from slagbord.campaign.exchange.adventures import reading, shape
from slagbord.campaign.seats.pictures import picture_for
from slagbord.campaigns import create_campaign, log_as_markdown, restore_campaign
from slagbord.core.state.documents import Settings
from slagbord.core.state.foes import own_templates
from slagbord.errors import InputError, LimitError, RuleError, SlagbordError
from tests.campaigns import unsynced


@pytest.fixture
def make(tmp_path):
    made = []

    def make(game="vern", demo=False):
        made.append(create_campaign(tmp_path / str(len(made)), game, name="Saga", demo=demo))
        unsynced(made[-1])
        return made[-1]

    yield make
    for campaign in made:
        campaign.close()


def play(campaign, command, **fields):
    return campaign.do(campaign.command(command)(**fields), seed=1)


def file_with(game="vern", **parts):
    return json.dumps(
        {"type": "slagbord adventure", "format": 1, "game": game, "name": "Mill", **parts}
    ).encode()


def bring(campaign, content, **how):
    adventure = adventure_files.read_for(campaign, "mill.json", content)
    entry = adventure_files.bring_in(campaign, adventure, **how)
    return "\n".join(str(line.text) for line in entry.report.lines)


def exported(campaign):
    return adventure_files.exported(campaign)[1]


def documents(campaign):
    return campaign.export()["documents"]


def picture(size=(8, 8), mode="RGB", kind="PNG", **options):
    Image.new(mode, size).save(file := BytesIO(), kind, **options)
    return b64encode(file.getvalue()).decode()


@pytest.mark.parametrize("game", catalog.GAME_IDS)
def test_an_adventure_comes_whole_and_secret_and_one_undo_takes_it_back(make, game, tmp_path):
    source, target = make(game, demo=True), make(game)
    play(source, "define-monster", name="Twin", like=source.show().characters[-1].name)
    source.set_house_rules(f"# Ours\n[{game}.conditions.soaked]\nname = 'Våt'\n")
    before, content = documents(target), exported(source)
    told = bring(target, content)
    assert all(
        word in told for word in ("1. Start here", "Twin", "Ambush at the stones", "toll chest", "Våt")
    )
    there, back = json.loads(content), json.loads(exported(target))
    assert back.pop("pictures").keys() == there.pop("pictures").keys()
    assert back == there
    (map_id,) = find_page(target.world(), "The ferryman’s map").pictures
    assert picture_for(target, map_id, None) is not None
    assert "Start" not in log_as_markdown(target, for_players=True)
    target.export(tmp_path / "all.json")
    with restore_campaign(tmp_path / "all.json", tmp_path / "restored") as restored:
        assert exported(restored) == exported(target)
    after = documents(target)
    target.undo()
    assert documents(target) == before
    target.redo()
    assert documents(target) == after


@pytest.mark.parametrize("game", catalog.GAME_IDS)
def test_play_leaves_no_trace_in_the_file(make, game):
    campaign = make(game, demo=True)
    fresh = exported(campaign)
    play(campaign, "show-page", title="The ferryman’s map", to=[campaign.show().characters[0].name])
    play(campaign, "start-encounter", name="Ambush at the stones")
    play(campaign, "chest", name="Found", coins=5)
    play(campaign, "open-chest", chest="Found")
    assert exported(campaign) == fresh
    assert b'"id"' not in fresh
    with pytest.raises(RuleError, match="has all of Saga already"):
        bring(campaign, fresh)


def test_taken_names_get_numbers_and_what_names_them_follows(make):
    campaign = make(demo=True)
    content = file_with(
        pages=[
            {"title": "1. START HERE", "text": ["[[ambush at the stones|Go]] [[Mill]]", "[[Nobody]]"]},
            {"title": "Mill", "text": "[[1. Start here]]"},
            {"title": "Ambush at the stones"},
        ],
        definitions={"spells": [{"name": "Gnist", "damage": "3d6"}]},
        templates=[{"name": "Varg", "max_hp": 30, "spells": ["Gnist"]}],
        encounters=[{"name": "Ambush at the stones", "foes": [{"template": "varg", "count": 2}]}],
        chests=[{"name": "The toll chest", "coins": 1, "items": ["2 Kniv"]}],
    )
    before = documents(campaign)
    told, world = bring(campaign, content), campaign.world()
    assert "Varg → Varg (2)" in told
    assert "lead to nothing in this campaign: Nobody." in told
    assert (
        find_page(world, "1. START HERE (2)").text == "[[Ambush at the stones (2)|Go]] [[Mill]]\n[[Nobody]]"
    )
    assert find_page(world, "Mill").text == "[[1. START HERE (2)]]"
    assert find_page(world, "Ambush at the stones (2)")
    assert find_encounter(world, "Ambush at the stones (2)").foes[0].template == "Varg (2)"
    assert own_templates(world)[-1].spells[0].name == "Gnist (2)"
    after = documents(campaign)
    assert {key for key in before if before[key] != after[key]} == {"library", "bookmark"}
    assert after["library"]["monsters"][:-1] == before["library"]["monsters"]
    with pytest.raises(RuleError, match="already"):
        bring(campaign, content)
    play(campaign, "start-encounter", name="Ambush at the stones (2)")
    assert campaign.character("Varg (2) 1").hp == 30


def test_a_second_import_brings_only_what_is_missing_or_changed(make):
    campaign, content = make(), file_with(pages=[{"title": each, "text": each} for each in "ABC"])
    bring(campaign, content)
    play(campaign, "page", title="A", text="Mine")
    play(campaign, "remove-page", title="B")
    assert "has these already: C." in bring(campaign, content)
    pages = {each.title: each.text for each in campaign.world().records(Page)}
    assert pages == {"A": "Mine", "A (2)": "A", "B": "B", "C": "C"}


def test_house_rules_are_joined_and_the_campaigns_own_stand(make):
    campaign, own = make(), "# Ours\n[vern.weapons.Kniv]\ndie = 8\n[vern.weapons.Stav]\ndie = 6\n"
    campaign.set_house_rules(own)
    campaign.set_rulings({"difficulty-tie": "beat"})
    theirs = (
        "[vern.weapons.knife]\ndie = 12\n[vern.weapons.staff]\ndie = 6\n[vern.weapons.club]\ndie = 10\n"
        "[vern.rulings]\ndifficulty-tie = 'meet'\nsteel-on-steel = 'on'\n"
    )
    told, rules = bring(campaign, file_with(house_rules=theirs)), campaign.rules()
    assert [rules.tables.weapons[key].die for key in ("knife", "staff", "club")] == [8, 6, 10]
    assert (rules.option("difficulty-tie"), rules.option("steel-on-steel")) == ("beat", "on")
    (clashes,) = (line for line in told.splitlines() if "stand" in line)
    assert "Kni" in clashes
    assert "Sta" not in clashes
    assert campaign.world().get(Settings).house_rules.startswith(own)
    assert theirs in find_page(campaign.world(), "Mill: house-rules.toml").text
    campaign.undo()
    assert campaign.world().get(Settings).house_rules == own


def test_house_rules_that_cannot_be_joined_are_kept_on_a_page(make):
    campaign, own = make(), "[vern.weapons.Kniv]\ndie = 8\n" + "#" * 39_960
    campaign.set_house_rules(own)
    told = bring(campaign, file_with(house_rules="[vern.weapons.club]\ndie = 10\n" + "#" * 30_000))
    assert "none is added" in told
    assert campaign.world().get(Settings).house_rules == own
    assert sum(page.text.count("#") for page in campaign.world().records(Page)) == 30_000


def test_an_open_roll_stops_only_the_house_rules(make):
    campaign = make(demo=True)
    roll = campaign.do(campaign.command("test")(actor="Ulf"), physical=True)
    content = file_with(templates=[{"name": "Myling"}], house_rules="[vern.weapons.club]\ndie = 10")
    with pytest.raises(RuleError, match="while a roll is open"):
        bring(campaign, content)
    assert "Myling" in bring(campaign, content, house_rules=False)
    assert campaign.world().get(Settings).house_rules == ""
    assert campaign.answer(roll.number, dice=[20]).kind == "action"


def test_a_template_that_the_rules_no_longer_allow_comes_along(make):
    source, target = make(), make()
    source.set_house_rules(
        "[vern.weapons.whip]\nname = 'Pisk'\ncategory = 'light'\nhands = 1\ndie = 4\n"
        "attributes = ['agility']\ndamage_types = ['slashing']\nrarity = 'common'"
    )
    play(source, "define-monster", name="Driver", weapon=["Pisk"])
    source.set_house_rules("")
    bring(target, exported(source))
    assert own_templates(target.world())[0].weapons[0].type == "whip"


def test_a_picture_is_saved_anew_without_its_metadata(make):
    campaign, exif = make(), Image.Exif()
    exif[0x010E] = "Taken at home"
    pictures = {"a": picture((3000, 30), kind="JPEG", exif=exif), "unused": "?"}
    bring(campaign, file_with(pages=[{"title": "A", "pictures": ["a"]}], pictures=pictures))
    stored = picture_for(campaign, find_page(campaign.world(), "A").pictures[0], None).content
    with Image.open(BytesIO(stored)) as image:
        assert (image.format, image.width) == ("WEBP", 2048)
    assert b"Taken at home" not in stored


PAGE = [{"title": "A", "pictures": ["a"]}]
REFUSED = {
    "another game. Choose one for Vern": file_with("omen", pages=PAGE),
    "newer slagbord": file_with(format=2, scenes=[]),
    "format: “True”": file_with(format=True),
    "is a whole campaign": b"SQLite format 3\0",
    "is not an adventure file": b"name,hp\nUlf,3",
    "not an adventure": b"[" * 100_000,
    "not whole JSON": file_with(pages=PAGE)[:-9],
    "surrogates": file_with(pages=[{"title": "\ud800"}]),
    "limit of 2,?000,?000 values": b"," * 2_000_001,
    "has no pages": file_with(),
    "“pages” twice": file_with(pages=[{"title": "A"}])[:-1] + b', "pages": [{"title": "B"}]}',
    "pagse": file_with(pagse=[]),
    "pages.2: Two of them are called a": file_with(pages=[{"title": "A"}, {"title": "a"}]),
    "limit is 2,?000 entries": file_with(pages=[{"title": "A"}] * 2001),
    "Picture": file_with(pages=PAGE),
    "pictures.a: .*cannot be read as a picture": file_with(pages=PAGE, pictures={"a": "PHN2Zz4="}),
    "templates.1: .*Zweihand": file_with(templates=[{"name": "A", "armour": "Zweihand"}]),
    "runes": file_with(definitions={"runes": []}),
    "encounters.1: .*no rule for surprise": file_with(encounters=[{"name": "A", "surprised": "party"}]),
    "encounters.1: .*purple": file_with(encounters=[{"name": "A", "scene": {"light": "purple"}}]),
    "at most 100 foes": file_with(encounters=[{"name": "A", "foes": [{"template": "B", "count": 60}] * 2}]),
    "chests.1: .*die": file_with(
        chests=[{"name": "A", "items": [{"name": "B", "sort": "weapon", "values": {"die": []}}]}]
    ),
    "house_rules: .*not TOML": file_with(house_rules="= 1"),
}


def test_a_bad_file_is_refused_by_its_name_and_changes_nothing(make, tmp_path):
    campaign = make()
    campaign.export(tmp_path / "all.json")
    before = campaign.export()
    for cause, content in {**REFUSED, "whole campaign": (tmp_path / "all.json").read_bytes()}.items():
        with pytest.raises(SlagbordError, match=f"^mill.json.*{cause}"):
            bring(campaign, content)
    assert campaign.export() == before
    (tmp_path / "mill.json").write_bytes(file_with())
    with pytest.raises(InputError, match="is an adventure"):
        restore_campaign(tmp_path / "mill.json", tmp_path / "restored")


def test_too_many_pixels_are_refused_before_any_is_decoded(make, monkeypatch):
    monkeypatch.setattr(reading, "saved_anew", None)
    monkeypatch.setattr(shape, "MAX_ALL_MEGAPIXELS", 1)
    pictures = dict.fromkeys("ab", picture((1000, 600), "1"))
    with pytest.raises(LimitError, match="megapixels"):
        bring(make(), file_with(pages=[{"title": "A", "pictures": ["a", "b"]}], pictures=pictures))


def test_a_campaign_without_room_gets_nothing(make):
    campaign = make()
    play(campaign, "encounter", name="Mine")
    before, encounters = campaign.export(), [{"name": str(number)} for number in range(200)]
    with pytest.raises(LimitError, match="would have 201"):
        bring(campaign, file_with(pages=PAGE, pictures={"a": picture()}, encounters=encounters))
    assert campaign.export() == before


def test_chests_with_one_name_both_come(make):
    source, target = make(), make()
    for _ in range(2):
        play(source, "chest", name="Barrel", coins=3, new=True)
    bring(target, exported(source))
    assert sorted(each.name for each in target.world().records(Chest)) == ["Barrel", "Barrel (2)"]
    assert target.world().records(Encounter) == []


def test_an_encounters_named_places_go_along(make):
    campaign, places = make(), [{"name": "Bridge", "at": 12.5}]
    bring(campaign, file_with(encounters=[{"name": "Ford", "places": places}]))
    assert json.loads(exported(campaign))["encounters"] == [{"name": "Ford", "places": places}]


def test_a_file_saved_with_a_bom_and_windows_line_ends_is_read(make):
    campaign, content = make(), file_with(pages=[{"title": "A", "text": "a\r\nb\rc"}])
    bring(campaign, b"\xef\xbb\xbf" + content.replace(b", ", b",\r\n"))
    assert find_page(campaign.world(), "A").text == "a\nb\nc"


def test_chests_that_play_made_stay_behind_however_they_are_changed(make):
    campaign = make("vern", demo=True)
    prepared = json.loads(exported(campaign))["chests"]
    play(campaign, "start-encounter", name="Ambush at the stones")
    play(campaign, "end-fight")
    play(campaign, "encounter", name="Ambush at the stones", rename="Stones")
    play(campaign, "damage", actor="Banditt 1", amount=99)
    play(campaign, "loot", who=["Banditt 1"])
    play(campaign, "open-chest", chest="Banditt 1", close=True)
    assert json.loads(exported(campaign))["chests"] == prepared


def test_no_id_of_a_chest_or_its_things_can_be_worked_out_from_their_names(make):
    """Or a player could tell that a secret chest had the name first."""
    found = []
    for campaign in (make(), make()):
        campaign.do(campaign.command("chest")(name="Box", item=("Key",)))
        bring(campaign, file_with(chests=[{"name": "Sack", "items": ["Key"]}]))
        chests = campaign.world().records(Chest)
        found += [each.id for chest in chests for each in (chest, *chest.contents.items)]
    assert len(set(found)) == 8
