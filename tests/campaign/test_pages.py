import json

import pytest

from slagbord.campaign.adventure import pages
from slagbord.campaign.adventure.pages import Page
from slagbord.campaign.adventure.pictures import saved_anew
from slagbord.campaign.commands.pages import ClearScreen, HidePage, RemovePage, SavePage, ShowPage, WritePage
from slagbord.campaign.seats.pictures import keep_picture, picture_for
from slagbord.campaign.seats.views import screen_view
from slagbord.campaign.visibility.sight import ANY_PLAYER
from slagbord.campaigns import (
    AddCharacters,
    Note,
    RemoveCharacter,
    create_campaign,
    log_as_markdown,
    restore_campaign,
)
from slagbord.errors import InputError, LimitError, RuleError
from tests.campaigns import unsynced
from tests.pictures import picture_file


@pytest.fixture
def table(tmp_path):
    with create_campaign(tmp_path / "table.slagbord", "omen") as campaign:
        unsynced(campaign)
        campaign.do(AddCharacters(sheets=({"name": "Ada"}, {"name": "Bo"}, {"name": "Vakt", "kind": "npc"})))
        campaign.do(WritePage(title="Brevet", text="Kom *ensam*."))
        yield campaign


def read_by(table, name):
    return [each.text for each in screen_view(table, table.character(name).id).handouts]


def written(table):
    return {each.title: each.text for each in table.world().records(Page)}


def test_a_page_is_secret_until_it_is_shown_to_one_and_then_to_all(table):
    assert read_by(table, "Ada") == []
    table.do(ShowPage(title="brevet", to="Ada"))
    assert (read_by(table, "Ada"), read_by(table, "Bo")) == (["Kom *ensam*."], [])
    assert "Brevet" not in log_as_markdown(table, for_players=True)
    table.do(ShowPage(title="Brevet"))
    table.do(AddCharacters(sheets=({"name": "Cia"},)))
    assert [read_by(table, name) for name in ("Ada", "Bo", "Cia")] == [["Kom *ensam*."]] * 3
    assert log_as_markdown(table, for_players=True).endswith("## Page: Brevet\n\nKom ensam.\n")


def test_players_keep_what_they_were_shown_until_it_is_shown_again_or_taken_back(table):
    table.do(ShowPage(title="Brevet"))
    table.do(WritePage(title="Brevet", text="En fälla."))
    assert read_by(table, "Ada") == ["Kom *ensam*."]
    table.do(ShowPage(title="Brevet", to=("Ada",)))
    table.do(RemovePage(title="Brevet"))
    assert (written(table), read_by(table, "Ada"), read_by(table, "Bo")) == (
        {},
        ["En fälla."],
        ["Kom *ensam*."],
    )
    assert "fälla" not in log_as_markdown(table, for_players=True)
    table.do(HidePage(title="Brevet"))
    assert read_by(table, "Ada") == read_by(table, "Bo") == []
    assert "ensam" not in log_as_markdown(table, for_players=True)


def test_a_page_is_taken_back_from_one_of_two(table):
    table.do(ShowPage(title="Brevet", to=("Ada", "Bo")))
    table.do(HidePage(title="Brevet", who="Ada"))
    assert (read_by(table, "Ada"), read_by(table, "Bo")) == ([], ["Kom *ensam*."])


def test_the_shared_screen_shows_a_page_that_the_players_then_keep(table):
    table.do(ShowPage(title="Brevet", screen=True))
    assert screen_view(table, ANY_PLAYER).on_screen.title == "Brevet"
    table.do(ClearScreen())
    assert (screen_view(table, ANY_PLAYER).on_screen, read_by(table, "Bo")) == (None, ["Kom *ensam*."])


def test_undo_takes_back_a_page_with_its_picture_and_redo_finds_both(table):
    picture, ada = keep_picture(table, saved_anew(picture_file())), table.character("Ada").id
    table.do(WritePage(title="Brevet", image=picture))
    table.do(ShowPage(title="Brevet"))
    table.undo()
    assert (read_by(table, "Ada"), picture_for(table, picture, ada)) == ([], None)
    table.redo()
    assert (read_by(table, "Ada"), picture_for(table, picture, ada).id) == (["Kom *ensam*."], picture)


def test_a_removed_character_leaves_no_id_behind_and_undo_gives_her_page_back(table):
    table.do(ShowPage(title="Brevet", to=("Ada", "Bo")))
    ada = table.character("Ada").id
    table.do(RemoveCharacter(actor="Ada"))
    assert ada not in json.dumps(table.export()["documents"])
    table.undo()
    assert read_by(table, "Ada") == read_by(table, "Bo") == ["Kom *ensam*."]


def test_two_editors_both_keep_their_words_and_links_follow_a_new_title(table):
    page = pages.find_page(table.world(), "Brevet")
    table.do(WritePage(title="Krogen", text="Se [[brevet]]."))
    table.do(WritePage(title="Brevet", text="Kom *ensam*.\r\nI natt."))
    table.do(SavePage(page=page.id, title="Lappen", text="Gå *ensam*.", expected=page.text))
    assert written(table) == {"Lappen": "Gå *ensam*.\nI natt.", "Krogen": "Se [[Lappen]]."}


def test_links_follow_a_renamed_character_or_encounter_unless_a_namesake_is_left(table):
    text = "[[vakt]], [[Vakt|han]], [[Bakhåll]] och [[Bo]]."
    table.do(WritePage(title="Bo", text=text))
    table.do(ShowPage(title="Bo"))
    table.do(table.command("encounter")(name="Bakhåll"))
    table.do(table.command("encounter")(name="Bakhåll", rename="Bron"))
    for old, new in (("Bo", "Bosse"), ("Vakt", "Kung")):
        table.do(table.command("edit")(actor=old, changes={"name": new}))
    assert written(table)["Bo"] == "[[Kung]], [[Kung|han]], [[Bron]] och [[Bo]]."
    assert read_by(table, "Ada") == [text]
    table.undo()
    assert written(table)["Bo"] == text.replace("Bakhåll", "Bron")


def test_a_page_that_was_removed_while_it_was_edited_is_saved_anew(table):
    page = pages.find_page(table.world(), "Brevet")
    table.do(RemovePage(title="Brevet"))
    table.do(SavePage(page=page.id, title="Brevet", text="Kom *ensam*. Nu.", expected=page.text))
    assert written(table) == {"Brevet": "Kom *ensam*. Nu."}


@pytest.mark.parametrize(
    ("command", "refusal"),
    [
        (SavePage(page="", title="BREVET", text="x"), "already a page"),
        (WritePage(title="Ny", image="/etc/hostname"), "not in the campaign"),
        (ShowPage(title="Brev"), "Did you mean “Brevet”"),
        (ShowPage(title="Brevet", to="Vakt"), "has no player"),
        (ShowPage(title="Brevet", to="Ada", screen=True), "Everyone sees"),
        (HidePage(title="Brevet"), "not been shown"),
        (ClearScreen(), "No page"),
    ],
)
def test_a_refusal_changes_nothing(table, command, refusal):
    before = table.export()
    with pytest.raises((InputError, RuleError), match=refusal):
        table.do(command)
    assert table.export() == before


def test_a_full_journal_takes_no_new_page(table, monkeypatch):
    monkeypatch.setattr(pages, "MAX_PAGES", 1)
    table.do(WritePage(title="Brevet", text="Ändrat"))
    with pytest.raises(LimitError, match="at most 1 pages"):
        table.do(WritePage(title="Ny"))


def test_another_action_does_not_make_a_players_pages_anew(table):
    table.do(ShowPage(title="Brevet"))
    before = screen_view(table, ANY_PLAYER).handouts
    table.do(Note(text="Regn"))
    assert screen_view(table, ANY_PLAYER).handouts is before


def test_pages_come_back_from_an_export_unless_a_picture_is_missing(table, tmp_path):
    table.do(WritePage(title="Brevet", image=keep_picture(table, saved_anew(picture_file()))))
    table.do(ShowPage(title="Brevet", to="Bo"))
    export = table.export(tmp_path / "whole.json")
    with restore_campaign(tmp_path / "whole.json", tmp_path / "whole") as restored:
        assert (restored.export(), read_by(restored, "Bo")) == (export, ["Kom *ensam*."])
    (tmp_path / "cut.json").write_text(json.dumps(export | {"pictures": [], "checksum": None}))
    with pytest.raises(InputError, match="picture of it is missing"):
        restore_campaign(tmp_path / "cut.json", tmp_path / "cut")
