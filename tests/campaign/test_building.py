"""Seating a phone, and what becomes of the portraits that are sent."""

import json

import pytest
from starlette.datastructures import FormData

from slagbord.campaign.adventure.pictures import saved_anew
from slagbord.campaign.adventure.wishes import Portraits, Wish
from slagbord.campaign.commands.building import AnswerProposal, Build, Propose
from slagbord.campaign.commands.pages import WritePage
from slagbord.campaign.seats import joining
from slagbord.campaign.seats.pictures import MAX_UNUSED_BY_PLAYER, receive_picture
from slagbord.campaign.storage import pictures
from slagbord.campaigns import AddCharacters, create_campaign, restore_campaign
from slagbord.core.builder import NAME_ONLY
from slagbord.errors import InputError
from slagbord.web.table.builder_form import read_wish
from tests.campaigns import unsynced
from tests.pictures import picture_file


@pytest.fixture
def table(tmp_path):
    with create_campaign(tmp_path / "table.slagbord", "vern") as campaign:
        unsynced(campaign)
        campaign.do(AddCharacters(sheets=({"name": "Ada"},)))
        yield campaign


def seated(table, name):
    phone = joining.admit(table, joining.knock(table, "Anna").number)
    joining.take_seat(table, phone.token, Wish(name=name))
    return joining.phones_that(table, "playing")[-1].character


def sent(table, sender, shade):
    return receive_picture(table, saved_anew(picture_file((shade * 12, 0, 0))), sender)


def test_a_name_that_is_another_characters_id_does_not_give_that_seat(table):
    ada = table.character("Ada").id
    made = seated(table, ada)
    assert table.world().names() == {ada: "Ada", made: ada}


def test_a_sender_keeps_only_a_few_unused_pictures_and_all_that_undo_needs(table):
    ada, masters = table.character("Ada").id, sent(table, None, 0)
    undone, proposed, refused = (sent(table, ada, shade) for shade in (1, 2, 3))
    table.do(Build(actor=ada, wish=Wish(portrait=undone)))
    table.undo()
    table.do(Propose(actor=ada, wish=(wish := Wish(portrait=proposed))), player=ada)
    with pytest.raises(InputError, match="not in the campaign"):
        table.do(WritePage(title="Brev", image=(refused, "0" * 32)))
    assert sent(table, ada, 1) == undone
    later = [sent(table, ada, shade) for shade in range(4, 6 + MAX_UNUSED_BY_PLAYER)]
    assert set(pictures.ids(table.database.connection)) == {masters, undone, proposed, *later[2:]}
    table.do(AnswerProposal(actor=ada, seen=wish.mark))
    assert table.world().get(Portraits).of == {ada: proposed}


def test_a_portrait_that_was_left_alone_is_no_part_of_a_proposal():
    for receipt in ("", "a" * 32):
        form = FormData({"portrait": receipt, "was.portrait": receipt})
        assert read_wish(form, NAME_ONLY, lambda each: each or None) == Wish()


def test_portraits_and_proposals_come_back_from_an_export_unless_a_picture_is_missing(table, tmp_path):
    table.do(Build(wish=Wish(name="Bo", portrait=sent(table, None, 0))))
    table.do(Propose(actor="Bo", wish=Wish(scores={"might": 2})))
    export = table.export(tmp_path / "whole.json")
    with restore_campaign(tmp_path / "whole.json", tmp_path / "whole") as restored:
        assert restored.export() == export
        restored.undo()
        restored.undo()
        assert list(restored.world().names().values()) == ["Ada"]
    (tmp_path / "cut.json").write_text(json.dumps(export | {"pictures": [], "checksum": None}))
    with pytest.raises(InputError, match="picture of it is missing"):
        restore_campaign(tmp_path / "cut.json", tmp_path / "cut")
