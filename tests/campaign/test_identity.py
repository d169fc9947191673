"""Characters and things have ids that follow them, and that are never used again."""

import pytest

from slagbord.campaign.seats.snapshot import snapshot_of
from slagbord.campaign.seats.tokens import seat_everyone
from slagbord.campaigns import AddCharacters, Edit, RemoveCharacter, restore_campaign
from tests.campaign.toy import Twig, duck

CIA = AddCharacters(sheets=({"name": "Cia", "twigs": [{"name": "Oak"}, {"name": "Oak"}]},))


def ids(campaign, name="Cia"):
    return [duck(campaign, name).id, *(twig.id for twig in duck(campaign, name).twigs)]


@pytest.mark.parametrize("gone_by", ["removal", "undo"])
def test_a_new_namesake_gets_no_old_id_and_no_old_link(campaign, gone_by):
    campaign.do(CIA)
    first = ids(campaign)
    link = seat_everyone(campaign)[first[0]]
    campaign.undo() if gone_by == "undo" else campaign.do(RemoveCharacter(actor="Cia"))
    campaign.do(CIA)
    assert len({*first, *ids(campaign)}) == 6
    assert link not in snapshot_of(campaign).seats


def test_a_restored_export_remembers_the_ids_that_were_used(campaign, tmp_path):
    campaign.do(CIA)
    first = ids(campaign)
    campaign.undo()
    campaign.export(tmp_path / "export.json")
    with restore_campaign(tmp_path / "export.json", tmp_path / "new") as restored:
        restored.do(CIA)
        assert set(first).isdisjoint(ids(restored))


def test_an_edit_keeps_the_ids(campaign):
    campaign.do(CIA)
    own, _, second = ids(campaign)
    campaign.do(Edit(actor="Cia", changes={"twigs.2.name": "Ash", "twigs.1": None}))
    assert ids(campaign) == [own, second]


def test_a_thing_that_moves_keeps_its_id_and_a_copy_gets_another(campaign):
    campaign.do(CIA)
    _, first, second = ids(campaign)
    world = campaign.world()
    cia, bo = world.find("Cia"), world.find("Bo")
    bo.twigs += [cia.twigs.pop(), cia.twigs[0].model_copy(), Twig(name="Elm")]
    world.changes()
    moved, copied, new = (twig.id for twig in bo.twigs)
    assert (cia.twigs[0].id, moved) == (first, second)
    assert len({first, second, copied, new} - {""}) == 4
