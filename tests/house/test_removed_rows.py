"""A campaign goes on when the rows that its characters hold have left the rules."""

from contextlib import suppress
from pathlib import Path
from random import Random

import pytest

from slagbord import balance
from slagbord.campaign.seats.views import sheet_view, table_view
from slagbord.campaigns import AddCharacters, create_campaign
from slagbord.errors import SlagbordError
from slagbord.house_rules import HouseRules
from tests.conformance.random_play import play_something

EVERYTHING = Path(__file__).with_name("everything.toml")
SHEETS = {
    "omen": {
        "skills": ["x"],
        "weapons": [{"name": "Klinga", "material": "x", "wear": 1}],
        "items": [{"name": "Låda", "kind": "x-kit", "material": "x"}, {"name": "Båt", "kind": "x-boat"}],
        "materials": [{"material": "x", "units": 9}],
        "extracts": [{"extract": "x", "doses": 9}, {"extract": "medicine", "effects": ["x"], "doses": 9}],
    },
    "vern": {
        "weapons": [
            "x",
            {"name": "Kniv", "category": "x", "traits": ["x"], "rarity": "x", "damage_types": ["x"]},
        ],
        "armour": "x",
    },
}
BEGUN = {
    "omen": [
        ("scene", {"light": "x", "ground": "x", "station": "x"}),
        ("lock", {"name": "Dörr", "difficulty": "x"}),
        ("dose", {"actor": "Ada", "extract": "x"}),
    ],
    "vern": [],
}


@pytest.mark.parametrize("game", SHEETS)
def test_play_goes_on_with_a_warning(tmp_path, game):
    random = Random(1)
    with create_campaign(tmp_path / "campaign", game, house_rules=HouseRules.read(EVERYTHING)) as campaign:
        campaign.do(AddCharacters(sheets=[SHEETS[game] | {"name": name} for name in ("Ada", "Bo")]))
        for command, fields in BEGUN[game]:
            campaign.do(campaign.commands()[command](**fields))
        assert campaign.show().warnings == []
        campaign.set_house_rules("")
        assert "Ada" in str(campaign.show().warnings[0])
        with suppress(SlagbordError):
            balance.duel("Ada", "Bo", campaign=campaign)
        kinds = [kind for kind in campaign.commands().values() if kind.id not in ("remove", "import")]
        for kind in kinds:
            play_something(campaign, kind, random, tries=4)
            for character in table_view(campaign, None).characters:
                assert sheet_view(campaign, character.id, None)
