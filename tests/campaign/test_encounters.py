"""Templates and prepared encounters, in both games and from a campaign that holds only the party."""

import pytest

from slagbord.campaign.adventure.encounters import Encounter
from slagbord.campaign.adventure.loot import Chest, open_chests
from slagbord.campaign.seats.views import log_view
from slagbord.campaigns import AddCharacters, Edit, OpenRoll, create_campaign
from slagbord.core.state.templates import foes_of, templates_in
from slagbord.errors import SlagbordError
from tests.campaigns import unsynced

HEALTH = {"omen": "health", "vern": "hp"}


class Game:
    def __init__(self, campaign):
        self.campaign, self.id = campaign, campaign.game.id

    def do(self, command, how=None, /, **fields):
        return self.campaign.do(self.campaign.command(command)(**fields), **(how or {"seed": 1}))

    def refusal(self, command, /, **fields):
        before = self.campaign.log(1)
        with pytest.raises(SlagbordError) as refused:
            self.do(command, **fields)
        assert self.campaign.log(1) == before
        return str(refused.value)

    @property
    def state(self):
        world = self.campaign.world()
        return self.campaign.show().to_json(), world.records(Encounter), world.records(Chest)

    @property
    def places(self):
        return {each["name"]: each["at"] for each in self.campaign.show().to_json()["characters"]}

    @property
    def fighters(self):
        fight = self.campaign.show().state["fight"]
        return [each["name"] for each in fight["order" if self.id == "omen" else "fighters"]]

    @property
    def encounter(self):
        (only,) = self.campaign.world().records(Encounter)
        return only


@pytest.fixture(params=HEALTH)
def game(request, tmp_path):
    with create_campaign(tmp_path / "game.slagbord", request.param) as campaign:
        unsynced(campaign)
        game = Game(campaign)
        campaign.do(
            AddCharacters(sheets=({"name": "Ask"}, {"name": "Embla"}, {"name": "Host", "kind": "npc"}))
        )
        game.do("define-monster", name="Wolf", **{HEALTH[game.id]: 7})
        game.do("encounter", name="Ford", add=("wolf=2@10", "Wolf=1@20"), scene=("light=dark",))
        yield game


def test_one_action_starts_it_and_one_undo_takes_it_back(game):
    game.do("encounter", name="ford", coins=30, item=("Rope",), first="foes")
    before = game.state
    game.do("start-encounter", name="Ford")
    world, state = game.campaign.world(), game.campaign.show().state
    assert game.places == {"Ask": 0, "Embla": 0, "Host": None, "Wolf 1": 10, "Wolf 2": 10, "Wolf 3": 20}
    assert sorted(game.fighters) == ["Ask", "Embla", "Wolf 1", "Wolf 2", "Wolf 3"]
    assert world.find("Wolf 3").shown(world.rules)[HEALTH[game.id]] == 7
    assert state["scene"]["light"] == "dark"
    if game.id == "omen":
        assert sorted(game.fighters[:3]) == ["Wolf 1", "Wolf 2", "Wolf 3"]
        assert state["fight"]["turn"] == game.fighters[0]
    else:
        assert (state["fight"]["phase"], state["fight"]["first"]) == ("declaration", "game-master")
    (chest,) = world.records(Chest)
    assert (chest.contents.coins, [each.name for each in chest.contents.items]) == (30, ["Rope"])
    assert (open_chests(world), game.encounter.loot.items[0].name) == ([], "Rope")
    game.campaign.undo()
    assert game.state == before


def test_with_physical_dice_nothing_shows_until_they_have_fallen(game):
    before, player = game.places, game.campaign.world().find("Ask").id
    log, step = log_view(game.campaign, player), game.do("start-encounter", {"physical": True}, name="Ford")
    assert isinstance(step, OpenRoll)
    assert (game.places, log_view(game.campaign, player)) == (before, log)
    faces = iter([1, 2, 1, 1])
    while isinstance(step, OpenRoll):
        step = game.campaign.answer(step.number, dice=[next(faces)])
    assert len(game.fighters) == 5


def test_a_second_start_must_be_meant_and_joins_the_fight(game):
    game.do("start-encounter", name="Ford")
    assert "started already" in game.refusal("start-encounter", name="Ford")
    game.do("position", actor="Ask", at=5)
    game.do("scene", light="dim")
    added = game.do("start-encounter", name="Ford", again=True).report.data["added"]
    assert added == ["Wolf 4", "Wolf 5", "Wolf 6"]
    assert set(added) < set(game.fighters)
    assert (game.places["Ask"], game.campaign.show().state["scene"]["light"]) == (5, "dim")


def test_names_that_are_taken_are_passed_over(game):
    game.campaign.do(
        AddCharacters(sheets=({"name": "wolf 2"}, {"name": "Wolf 1", "kind": "npc", "absent": True}))
    )
    assert game.do("start-encounter", name="Ford").report.data["added"] == ["Wolf 3", "Wolf 4", "Wolf 5"]


def test_it_needs_a_party_foes_and_their_templates(game):
    game.do("encounter", name="Empty")
    assert "no foes" in game.refusal("start-encounter", name="Empty")
    assert "needed in Ford" in game.refusal("template", name="Wolf", remove=True)
    game.do("template", name="Wolf", remove=True, override="Gone")
    assert "no template for Wolf" in game.refusal("start-encounter", name="Ford")
    game.campaign.undo()
    game.do("presence", who=("Ask", "Embla"))
    assert "Nobody of the party" in game.refusal("start-encounter", name="Ford")


def test_an_encounter_is_changed_part_by_part(game):
    game.do("encounter", name="Ford", add=("Wolf=1@10",), add_hidden=("Wolf",), item=("Rope", "5 coins"))
    game.do("template", name="Wolf", rename="Warg")
    game.do("encounter", name="Ford", rename="Bridge", clear=("scene",), drop=("rope",), notes="At dusk")
    ford = game.encounter
    assert [str(each.title) for each in ford.foes] == ["3 × Warg at 10", "Warg at 20", "Warg (hidden)"]
    assert (ford.name, ford.scene, ford.notes) == ("Bridge", {}, "At dusk")
    assert (ford.loot.coins, ford.loot.items) == (5, [])
    for wrong, told in [
        ({"add": ("Wark=1",)}, "Did you mean “Warg”"),
        ({"add": ("Warg=0",)}, "from 1 to 100"),
        ({"add": ("Warg=1@far",)}, "“far” will not do"),
        ({"add": ("Warg=96",)}, "at most 100 foes"),
        ({"scene": ("light=drak",)}, "dark"),
        ({"scene": ("new=true",)}, "light"),
    ]:
        assert told in game.refusal("encounter", name="Bridge", **wrong)
    game.do("encounter", name="Bridge", remove=True)
    assert game.state[1] == []


def test_surprise_is_the_games_own(game):
    if game.id == "vern":
        assert "no rule for surprise" in game.refusal("encounter", name="Ford", surprised="party")
        return
    game.do("encounter", name="Ford", surprised="party")
    game.do("start-encounter", name="Ford")
    surprised = [each.name for each in game.campaign.world().characters.values() if each.conditions]
    assert (sorted(surprised), game.campaign.world().find("Ask").conditions) == (
        ["Ask", "Embla"],
        ["Överraskad"],
    )


def test_a_copy_is_unhurt_and_the_game_masters(game):
    game.do("damage", actor="Ask", amount=3)
    game.do("define-monster", name="Guard", like="Ask")
    game.do("spawn", template="Guard")
    game.do("start-fight")
    game.do("damage", actor="Host", amount=3)
    assert game.do("spawn", template="Host", count=2).report.data["added"] == ["Host 1", "Host 2"]
    world = game.campaign.world()
    hurt = [
        each.name
        for each in world.characters.values()
        if vars(each).get("damage") or vars(each).get("damage_taken")
    ]
    assert (sorted(hurt), world.find("Guard").kind) == (["Ask", "Host"], "npc")
    assert "Host 2" in game.fighters


def test_a_monster_of_the_house_rules_is_a_template_until_it_is_edited(game):
    game.campaign.set_house_rules(f'[{game.id}.monsters.troll]\nname = "Bergtroll"\n{HEALTH[game.id]} = 30')
    game.do("encounter", name="Ford", add=("troll=1",))
    assert "house rules" in game.refusal("template", name="Bergtroll", remove=True)
    game.campaign.do(Edit(document="template/Bergtroll", changes={"coins": 9, "weapons.new": "Klubbe"}))
    assert [each.name for each in templates_in(game.campaign.world())] == ["Wolf", "Bergtroll"]
    game.do("start-encounter", name="Ford")
    world = game.campaign.world()
    troll = world.find("Bergtroll")
    assert (troll.coins, troll.shown(world.rules)[HEALTH[game.id]]) == (9, 30)
    assert "Klubbe" in str(foes_of(world).figures(troll, world.rules))


def test_a_copy_has_no_condition_that_was_running_out(game):
    game.do("condition", actor="Host", name="Dizzy", rounds=2)
    game.do("spawn", template="Host")
    copy = game.campaign.world().find("Host 1")
    assert (copy.conditions, copy.condition_terms) == ([], [])


def test_named_places_come_onto_the_line_with_the_foes(game):
    before = game.state
    game.do("encounter", name="Ford", clear=("foes",), place=("Old oak -4", "Bridge=9", "Well 3"))
    game.do("encounter", name="Ford", place=("bridge = 12,5",), add=("Wolf=1@Bridge",), drop=("well",))
    assert "a name and a position" in game.refusal("encounter", name="Ford", place=("Mill",))
    assert game.state[0] == before[0]
    game.do("start-encounter", name="Ford")
    assert game.state[0]["places"] == [{"name": "Old oak", "at": -4}, {"name": "bridge", "at": 12.5}]
    assert game.places == {"Ask": 0, "Embla": 0, "Host": None, "Wolf": 12.5}
    game.campaign.undo()
    assert game.state[0] == before[0]
