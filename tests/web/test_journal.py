import re

import pytest

from slagbord.campaign.adventure.pages import find_page
from slagbord.campaign.storage import pictures
from tests.pictures import picture_file
from tests.web import tables


def upload(table, seat, content):
    return table.client.post("/table/pictures", content=content, headers=table.headers(seat))


def links_in(html):
    prose = re.search(r'<div class="prose">(.*?)</div>', html, re.DOTALL)[1]
    return re.findall(r'href="([^"]+)"[^>]*>([^<]+)', prose)


def test_only_the_game_master_uploads_and_only_pictures_within_the_limit(served):
    large = picture_file().ljust(1_000_000, b"\0")
    assert [upload(served, seat, large).status_code for seat in (served.me, "stranger")] == [403, 413]
    assert "cannot be read as a picture" in upload(served, None, b"<svg/>").json()["problem"]
    assert "over 20 MB" in upload(served, None, bytes(20_000_001)).text
    before = pictures.ids(served.campaign.database.connection)
    picture = upload(served, None, large).json()["picture"]
    assert pictures.ids(served.campaign.database.connection) == sorted([*before, picture])
    assert served.get(None, f"/pictures/{picture}").headers["content-type"] == "image/webp"


def test_a_browser_may_keep_a_picture_only_while_it_may_see_it(served):
    picture = upload(served, None, picture_file()).json()["picture"]
    served.play(None, "page", title="Kartet", image=[picture])
    served.play(None, "show-page", title="Kartet", to=served.me)
    headers = served.headers(served.me) | {
        "If-None-Match": served.get(None, f"/pictures/{picture}").headers["etag"]
    }
    assert served.client.get(f"/pictures/{picture}", headers=headers).status_code == 304
    served.play(None, "hide-page", title="Kartet")
    assert served.client.get(f"/pictures/{picture}", headers=headers).status_code == 404


def test_no_route_reads_a_file_that_it_is_given_the_path_of(served, tmp_path):
    (tmp_path / "map.png").write_bytes(picture_file())
    sent, headers = {"title": "Kartet", "image": str(tmp_path / "map.png")}, served.headers(None)
    before = pictures.ids(served.campaign.database.connection)
    assert served.post(None, "/api/commands/vern/page", **sent).status_code == 400
    for path in ("/table/do/page", "/table/journal/edit"):
        assert "not in the campaign" in served.client.post(path, data=sent, headers=headers).json()["problem"]
    assert pictures.ids(served.campaign.database.connection) == before


def test_links_lead_the_game_master_everywhere_and_a_player_to_what_she_knows(served):
    served.play(None, "import", sheets=[{"name": "Spionen", "kind": "npc", "hidden": True}])
    served.play(None, "encounter", name="Overfallet")
    for title in ("Planen", "Kroa", "Ragna"):
        served.play(None, "page", title=title)
    served.play(
        None, "page", title="Lappen", text="[[kroa]] [[Planen]] [[Spionen]] [[Overfallet]] [[Ragna]] [[Ny]]"
    )
    for title in ("Kroa", "Lappen"):
        served.play(None, "show-page", title=title)
    masters = links_in(
        served.get(None, f"/table/journal?page={find_page(served.campaign.world(), 'Lappen').id}").text
    )
    assert [(re.sub("[cr][0-9a-f]{10}", "…", address), words) for address, words in masters] == [
        ("/table/journal?page=…", "kroa"),
        ("/table/journal?page=…", "Planen"),
        ("/table?character=…", "Spionen"),
        ("/table/encounters#…", "Overfallet"),
        ("/table/journal?page=…", "Ragna"),
        ("/table?character=…", "Character"),
        ("/table/journal/edit?title=Ny", "Ny"),
    ]
    assert f'id="{masters[3][0].partition("#")[2]}"' in served.get(None, masters[3][0]).text
    note, inn = re.findall(r"/table/handouts/\w+", served.get(served.me, "/table").text)[:2]
    assert links_in(served.get(served.me, note).text) == [(inn, "kroa"), ("/table/sheet", "Ragna")]


@pytest.mark.parametrize("words", ["møllebr", "VÅT støvel"])
def test_the_search_box_finds_a_page_by_its_title_or_its_text(served, words):
    served.play(None, "page", title="Møllebrevet", text="En støvel, helt våt.")
    assert served.get(None, f"/table/find?words={words}").json()["found"].count("Møllebrevet") == 1


def test_a_page_wakes_only_the_phone_that_gets_it(listening):
    table = listening
    with table.stream(table.me) as mine, table.stream(table.other) as theirs:
        my_lines, their_lines = mine.iter_lines(), theirs.iter_lines()
        for lines in (my_lines, their_lines):
            tables.next_event(lines)
        table.play(None, "page", title="Lappen")
        table.play(None, "show-page", title="Lappen", to=table.me)
        assert tables.next_event(my_lines) == "event: changed"
        table.server_state.revoke(table.other)
        assert [line for line in their_lines if line.startswith("event")] == ["event: changed"]
