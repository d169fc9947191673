"""Views share documents with earlier ones. They must equal those of a campaign that was just opened."""

import pytest

from slagbord.campaign.seats.views import table_view
from slagbord.campaigns import Coins, Edit, RemoveCharacter, create_campaign, open_campaign
from slagbord.catalog import GAME_IDS
from slagbord.web.table.screens import screens_of


def table_views(campaign, seats):
    return [table_view(campaign, seat) for seat in seats]


@pytest.mark.parametrize("fight", [False, True])
@pytest.mark.parametrize("game", GAME_IDS)
def test_views_follow_changes_to_other_characters(game, fight, tmp_path):
    with create_campaign(tmp_path / "table.slagbord", game, demo=True) as campaign:
        everyone = campaign.show().characters
        players = [each.id for each in everyone if each.is_pc]
        foe = next(each.id for each in everyone if not each.is_pc and not each.hidden)
        seats, hurt = [None, *players], campaign.command(screens_of(game).by_hand[0])
        if fight:
            campaign.do(campaign.command("start-fight")())

        def changed_and_fresh(before):
            with open_campaign(campaign.path) as anew:
                assert table_views(campaign, seats) == table_views(anew, seats) != before

        commands = (
            Coins(actor=players[0], amount=1),
            Edit(actor=foe, changes={"name": "Renamed"}),
            Edit(actor=foe, changes={"hidden": True}),
            Edit(actor=foe, changes={"hidden": False}),
            Edit(actor=players[0], changes={"hidden": True}),
            hurt(actor=foe, amount=50),
            RemoveCharacter(actor=foe),
        )
        for command in commands:
            before = table_views(campaign, seats)
            campaign.do(command)
            changed_and_fresh(before)
        before = table_views(campaign, seats)
        campaign.undo()
        changed_and_fresh(before)


@pytest.mark.parametrize("game", GAME_IDS)
def test_a_sheet_is_not_made_again_for_what_it_does_not_read(game, tmp_path):
    with create_campaign(tmp_path / "table.slagbord", game, demo=True) as campaign:
        one, other, *_ = (each.id for each in campaign.show().characters if each.is_pc)
        before = table_view(campaign, one).sheet
        campaign.do(Coins(actor=other, amount=1))
        assert table_view(campaign, one).sheet is before


@pytest.mark.parametrize(
    ("game", "house_rules"),
    [
        ("omen", '[omen.checks.track]\nlabel = "Tassa"\n'),
        ("vern", "[vern.numbers]\nexhausted_at = 99\n"),
    ],
)
def test_sheets_and_cards_follow_the_house_rules(game, house_rules, tmp_path):
    with create_campaign(tmp_path / "table.slagbord", game, demo=True) as campaign:
        seats = [each.id for each in campaign.show().characters if each.is_pc]
        before = table_views(campaign, seats)
        campaign.set_house_rules(house_rules)
        with open_campaign(campaign.path) as anew:
            after = table_views(campaign, seats)
            assert after == table_views(anew, seats)
        assert after[0].sheet != before[0].sheet
