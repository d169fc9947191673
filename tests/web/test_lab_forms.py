"""The lab's forms: what they offer works, numbers are read as on sheets, and answers show no ids."""

import re
from html.parser import HTMLParser

import pytest
from starlette.datastructures import FormData

from slagbord import balance
from slagbord.errors import InputError
from slagbord.text.lab.page import study_html
from slagbord.text.language import on_a_page
from slagbord.web.lab.orders import order_in
from tests.web import tables


class Untouched(HTMLParser):
    """The hidden fields and the lists of a page, as a browser would send them."""

    def __init__(self, page):
        super().__init__()
        self.fields, self.list = {}, None
        self.feed(page)

    def handle_starttag(self, tag, attrs):
        given = dict(attrs)
        if tag == "input" and given.get("type") == "hidden":
            self.fields[given["name"]] = given["value"]
        elif tag == "select":
            self.list = given.get("name")
        elif tag == "option" and self.list and (self.list not in self.fields or "selected" in given):
            self.fields[self.list] = given["value"]


@pytest.fixture(scope="module")
def table(tmp_path_factory):
    with tables.in_process(tables.server_state_with(tmp_path_factory.mktemp("lab"), "vern")) as served:
        yield served


def work_of(table, query, **typed):
    fields = Untouched(table.get(None, f"/lab?{query}").text).fields
    fields |= {f"lab.{name}": value for name, value in typed.items()}
    return order_in(table.server_state, FormData(fields))[1]


def shown(result):
    token = on_a_page.set(True)
    try:
        return re.sub(r"<[^>]*>", " ", study_html(result.study, iter(str, None)))
    finally:
        on_a_page.reset(token)


@pytest.mark.parametrize("game", ["omen", "vern", "campaign"])
def test_the_fight_that_is_offered_has_two_sides(table, game):
    party, foes = work_of(table, f"kind=fight&game={game}").args
    assert all(each.is_pc for each in party)
    assert foes
    assert not any(each.is_pc for each in foes)


@pytest.mark.parametrize(("typed", "fights"), [("5000", 5000), ("5 000", 5000), ("5\xa0000", 5000)])
def test_a_number_is_read_as_on_a_sheet(table, typed, fights):
    assert work_of(table, "kind=fight", fights=typed).keywords["fights"] == fights


@pytest.mark.parametrize("typed", ["5,000", "5.000"])
def test_an_ambiguous_number_is_asked_about_in_every_field(table, typed):
    asked = [
        ("kind=fight", "fights"),
        ("kind=fight", "seed"),
        ("kind=even", "values"),
        ("kind=tournament", "grid.base_hp"),
    ]
    for query, field in asked:
        with pytest.raises(InputError, match="thousands or decimals"):
            work_of(table, query, **{field: typed})
    for path in ("/roll/vern/test", "/roll/vern/test/odds"):
        assert "thousands or decimals" in table.client.post(path, data={"modifier": typed}).text


def test_a_duel_is_made_even_as_the_form_is_offered(table):
    work = work_of(table, "kind=even&game=vern")
    assert work.func is balance.even
    assert work.keywords["vary"] == "base_hp=9..15"


def test_a_value_in_the_tables_is_picked_by_name_and_tried_near_its_own(table):
    page = table.get(None, "/lab?kind=compare&game=vern").text
    assert re.search(r'value="armours.chain-mail.vern">[^<]*: Vern \(now \d\)<', page)
    work = work_of(table, "kind=even&game=vern", vary="in-tables", key="weapons.knife.die")
    assert work.keywords["vary"] == "weapons.knife.die=2,3,4,5,6,7"
    assert "Knife: Sides of the damage die" in shown(work(workers=1))


@pytest.mark.parametrize(
    ("query", "typed"),
    [
        ("kind=compare", {"vary": "base_hp", "values": "2-3"}),
        ("kind=compare", {"vary": "wear-timing"}),
        ("kind=compare", {"vary": "rules", "rules": '[vern.rulings]\ntest-die = "3d6"'}),
        ("kind=compare", {"vary": "in-tables", "key": "weapons.battleaxe.die", "values": "4,6"}),
        ("kind=compare&subject=fight", {"vary": "second.base_hp", "values": "2;3", "fights": "20"}),
        ("kind=tournament", {"grid.weapon": "Kniv", "grid.armour": "none", "grid.base_hp": "2,3"}),
        ("kind=matrix", {"of": "magic"}),
        ("kind=audit", {"topic": "gear"}),
    ],
)
def test_an_answer_shows_no_ids(table, query, typed):
    text = shown(work_of(table, f"{query}&game=vern", **typed)(workers=1))
    rules = table.campaign.rules().tables
    ids = [each for each in (*rules.rulings, *rules.weapons, *rules.armours, *rules.traits) if "-" in each]
    assert [each for each in (*ids, "base_hp", "second.", "battleaxe.") if each in text] == []


def test_the_roller_rolls_under_the_campaigns_rulings(tmp_path):
    with tables.in_process(tables.server_state_with(tmp_path, "vern")) as table:
        table.client.post(
            "/table/do/set-ruling", data={"name": "test-die", "option": "3d6"}, headers=table.headers(None)
        )
        assert "37.5%" in table.get(table.me, "/roll/vern/test").text  # 81 of 216 reach 12
        assert "45.0%" in table.get("stranger", "/roll/vern/test").text
