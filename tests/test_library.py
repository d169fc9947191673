"""What the library has beyond the command line."""

from pathlib import Path

import pytest

from slagbord import omen, vern
from slagbord.campaigns import create_campaign
from slagbord.errors import InputError
from slagbord.house_rules import HouseRules
from slagbord.omen.tabletop import OmenCharacter
from slagbord.results import DiceRequest
from slagbord.vern.tabletop import VernCharacter


def test_a_started_roll_asks_for_each_physical_die():
    attack = vern.Attack(weapon="Stridsøks", might=2)
    to_hit = attack.start(physical=True)
    assert isinstance(to_hit.question, DiceRequest)
    with pytest.raises(InputError, match="waits for dice"):
        to_hit.answer(choice="accept")
    damage = to_hit.answer(dice=[15])
    assert (to_hit.question.sides, damage.question.sides) == (20, 12)
    assert damage.answer(dice=[7]) == attack.roll(dice=[15, 7])


def test_a_pending_choice_can_be_answered_in_several_ways():
    pending = omen.Check(base=4, difficulty="normal").start(dice=[7, 7])
    with pytest.raises(InputError, match="complication"):
        pending.answer(choice="complicaton")
    assert pending.answer().outcome.degree == "ML"
    assert pending.answer(choice="complication").outcome.degree == "DL"


def test_a_campaign_gives_its_characters_and_house_checks_by_name(tmp_path):
    house = HouseRules.read(Path(__file__).parents[1] / "examples" / "house-rules.toml")
    with create_campaign(tmp_path / "saga", "omen", demo=True, house_rules=house) as campaign:
        tyra = campaign.character("tyra", OmenCharacter)
        assert campaign.character(tyra.id) == tyra
        assert campaign.do(campaign.command("fishing")(actor="Tyra", water="lake")).actor == tyra.id
        with pytest.raises(InputError, match="OmenCharacter"):
            campaign.character("Tyra", VernCharacter)
        with pytest.raises(InputError, match="fishing"):
            campaign.command("fisching")
