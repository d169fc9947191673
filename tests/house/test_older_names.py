"""Rules files of format 1 that use a name which the program has taken up since. The group's own wins."""

import pytest

from slagbord import catalog
from slagbord.campaign.commands.common import commands_of
from slagbord.campaigns import AddCharacters, create_campaign
from slagbord.core.rules.tables import lookup
from slagbord.errors import InputError
from slagbord.house_rules import HouseRules

OMEN = catalog.game("omen")
RESULTS = "\n".join(f'results.{degree}.text = "Ours"' for degree in ("VML", "ML", "DL", "L", "VL"))
COMMANDS_OF_FORMAT_1 = set(
    "aim brew check coins condition craft damage defend dose drop edit end-fight equip fall give "  # noqa: SIM905
    "heal import influence information join-fight leave-fight load lock lockpick manoeuvre melee mobility "
    "move new-session next-turn note ranged remove repair rest roll sail scene sense set-house-rules "
    "set-ruling sneak start-fight stop-bleeding track vigilance wait wear".split()
)
LATER_COMMANDS = sorted(commands_of(OMEN, OMEN.rules()).keys() - COMMANDS_OF_FORMAT_1)
STEPS = '[omen.modifiers.steps]\nlabel = "Steps"\nrows.steep.resistance = 4\n'


def own(key, more=""):
    return f"[omen.checks.{key}]\n{RESULTS}\n{more}\n"


@pytest.fixture
def campaign(tmp_path):
    with create_campaign(tmp_path / "old.db", "omen") as made:
        made.do(AddCharacters(sheets=[{"name": "Ada"}]))
        yield made


@pytest.mark.parametrize("name", LATER_COMMANDS)
@pytest.mark.parametrize("as_alias", [False, True])
def test_a_check_wins_over_a_later_command(cli, campaign, tmp_path, name, as_alias):
    campaign.set_house_rules(own("dig", f'aliases = ["{name}"]') if as_alias else own(name))
    assert "Ours" in cli.text(f"omen {name} --actor Ada --dice 9,9 --campaign", tmp_path / "old.db")


@pytest.mark.parametrize("name", sorted(COMMANDS_OF_FORMAT_1 - OMEN.rules().tables.checks.keys()))
def test_a_command_of_format_1_keeps_its_name(name):
    with pytest.raises(InputError, match="something else"):
        HouseRules(own(name)).rules("omen")


@pytest.mark.parametrize(
    ("check", "name"),
    [
        *(("dig", name) for name in ("cost", "range", "terrain", "also", "defence", "gm_point", "finish")),
        ("lockpick", "give_up_after"),
        ("vigilance", "group"),
        ("track", "terrain"),
    ],
)
def test_a_table_wins_over_a_later_field(campaign, check, name):
    row = own(check) if check == "dig" else f"[omen.checks.{check}]\n"
    campaign.set_house_rules(f'{STEPS}{row}modifiers.{name} = "steps"')
    level, steep = (
        campaign.do(campaign.command(check)(actor="Ada", **chosen), seed=1).report.data["resistance"]
        for chosen in ({}, {name: "steep"})
    )
    assert steep == level + 4


def test_a_talent_wins_over_a_later_one_of_its_name(campaign):
    campaign.set_house_rules('[omen.skills.chosen]\nname = "Ödesvald"\n' + own("dig", 'skill = "chosen"'))
    campaign.do(AddCharacters(sheets=[{"name": "Bo", "skills": ["Ödesvald"]}]))
    assert lookup(campaign.rules().tables.skills, "Ödesvald").id == "chosen"
    assert campaign.do(campaign.command("dig")(actor="Bo"), seed=1).report.data["value"] == 2


@pytest.mark.parametrize("name", ["healed", "gives", "own_wear", "broken_off", "complication_item"])
def test_an_effect_of_a_groups_check_is_only_told(campaign, name):
    campaign.set_house_rules(
        f'[omen.effects.{name}]\nlabel = "Worms"\n' + own("dig", f"results.VL.effects.{name} = 3")
    )
    before = campaign.world().find("Ada").model_dump()
    lines = campaign.do(campaign.command("dig")(actor="Ada"), dice=[9, 9]).report.lines
    assert {"Ours", "Worms: 3"} <= {str(line.text) for line in lines}
    assert campaign.world().find("Ada").model_dump() == before
