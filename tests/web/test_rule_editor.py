import json
import re
from html import unescape
from html.parser import HTMLParser

import pytest
from starlette.datastructures import FormData

from slagbord import catalog
from slagbord.core.rules.house.overlay import rules_under
from slagbord.web.editor.drafts import drafted
from slagbord.web.editor.examples import examples_for, with_example
from slagbord.web.editor.preview import compared
from slagbord.web.editor.reading import read
from slagbord.web.editor.shelf import Shelf, offers_of
from slagbord.web.pages import html

HOME = "/table/house-rules"
BOTH = pytest.mark.parametrize("game", ["omen", "vern"])


class Sent(HTMLParser):
    """What a browser would send of a form."""

    def __init__(self, page):
        super().__init__()
        self.pairs, self._open = [], None
        self.feed(page)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag in ("select", "textarea"):
            self._open = attrs.get("name")
            self._text = tag == "textarea"
        elif tag == "option" and "selected" in attrs and self._open:
            self.pairs.append((self._open, attrs.get("value")))
        elif tag == "input" and "name" in attrs and (attrs["type"] != "checkbox" or "checked" in attrs):
            self.pairs.append((attrs["name"], attrs.get("value", "on")))

    def handle_data(self, data):
        if self._open and self._text:
            self.pairs.append((self._open, data))

    def handle_endtag(self, tag):
        self._open = None if tag in ("select", "textarea") else self._open


def words_of(page):
    return " ".join(unescape(re.sub("<[^>]*>", " ", page)).split())


def faults_of(page):
    return {path: unescape(text) for path, text in re.findall('id="fault-([^"]*)">([^<]+)<', page)}


def post(served, path, seat=None, **data):
    return served.client.post(HOME + path, data=data, headers=served.headers(seat))


def fill(served, query, changes, save=True):
    fields = {}
    for name, value in Sent(served.get(None, f"{HOME}/row?{query}").text).pairs:
        fields.setdefault(name, []).append(value)
    return post(served, "/row", **fields | changes | ({"form.save": "on"} if save else {})).json()


def stored(served):
    return served.get(None, f"{HOME}/file").text


def with_all_examples(game):
    text = ""
    for example in examples_for(game).values():
        text = with_example(text, game, example)
    return text


def carried_in(shape, outer=""):
    for part in shape.parts:
        if part.kind == "carried":
            yield part.key, f"{shape.key if shape.label is None or not outer else outer}.{part.key}"
        yield from carried_in(part, part.key if part.key == "results" else outer)


@BOTH
def test_every_field_has_a_label_or_is_left_to_the_text(game):
    for table in offers_of(catalog.game(game)):
        shelf = Shelf(catalog.game(game), "", table)
        known = shelf.editing.text_only | {"aliases"}
        assert [names for names in carried_in(shelf.shape("")) if known.isdisjoint(names)] == []


@BOTH
def test_an_untouched_form_changes_nothing_and_a_copy_is_the_same_row(game):
    text = with_all_examples(game)
    for table in offers_of(catalog.game(game)):
        shelf = Shelf(catalog.game(game), text, table)
        for place, key in enumerate(reversed(list(shelf.rows))):
            was, shape = shelf.values(key), shelf.shape(key)
            blank = {"words": [], "odds": [], "faults": {}, "carried": {}, "home": HOME}
            page = html("editor/form.html", shelf=shelf, shape=shape, was=was, values=was, **blank)
            assert read(shape, FormData(Sent(page).pairs)) == json.loads(json.dumps(was)), key
            if place == 0 and table != "book":
                own = {name: each for name, each in was.items() if name not in ("label", "aliases")}
                copy = drafted(shelf, "", was, own | {"name": "Kopi"})
                assert copy.faults == {}
                assert Shelf(shelf.game, copy.text, table).values("kopi") == own | {"name": "Kopi"}
                odds = compared(shelf, key, copy.rules, "kopi")
                assert odds, table
                assert [each.refusal for each in odds if not each.figures] == [], table


@pytest.mark.parametrize("game", ["omen"])
def test_a_new_checks_odds_are_chances_and_averages(served):
    results = {f"results.{degree}.text": "So." for degree in ("VML", "ML", "DL", "L", "VL")}
    drawn = fill(served, "table=checks", results | {"results.VL.target.strain": "10"}, save=False)["form"]
    # 2T10 reaches 16 in 15 ways of 100.
    assert "on average – 1.50" in words_of(drawn.partition("row-odds")[2])


@pytest.mark.parametrize("game", ["omen"])
def test_an_example_blow_meets_a_defence(served):
    drawn = fill(served, "table=skills", {"name": "Ny"}, save=False)["form"]
    # Värde 6 against 6 is a plain 2T10: (0.21 × 2 + 0.28 × 3 + 0.36 × 4) dice of 3.5.
    assert "on average 9.45 9.45" in words_of(drawn.partition("row-odds")[2])


def test_a_printed_row_gets_only_its_changes_and_can_be_restored(served):
    served.campaign.set_house_rules("# Ours\n[vern.weapons.Kniv]\ndurability = 9  # tough\n")
    assert "go" in fill(served, "table=weapons&row=knife", {"die": "8", "traits": []})
    assert stored(served) == "# Ours\n[vern.weapons.Kniv]\ndurability = 9  # tough\ndie = 8\ntraits = []\n"
    assert "Kniv" in words_of(served.get(served.me, "/table/rulings").text)
    assert "weapons.knife" not in served.get(served.me, "/table/rulings").text
    post(served, "/remove", table="weapons", row="knife")
    assert "knife" not in list(served.campaign.rules().tables.weapons)
    post(served, "/restore", table="weapons", row="knife")
    assert served.campaign.rules().tables.weapons["knife"].die == 8
    post(served, "/restore", table="weapons", row="knife")
    assert served.campaign.rules().tables.weapons["knife"].die == 4
    served.campaign.undo()
    assert served.campaign.rules().tables.weapons["knife"].die == 8


def test_the_odds_before_and_after_are_those_worked_by_hand(served):
    effect = {"effects": "1", "effects.1.on": "might", "effects.1.bonus": "+2"}
    drawn = fill(served, "table=talents", effect, save=False)["form"]
    # With Makt +1, a d20 reaches 12 in 10 ways of 20, and with +2 more in 12.
    assert "Before After Success 50.0% 60.0%" in words_of(drawn.partition("row-odds")[2])
    assert faults_of(drawn) == {}


def test_all_mistakes_come_at_once_beside_their_fields_and_name_no_keys(served):
    wrong = {"die": "1", "durability": "many", "attributes": [], "name": "Kniv"}
    drawn = fill(served, "table=weapons", wrong | {"effects": "1", "effects.1.on": "attack"})["form"]
    faults = faults_of(drawn)
    assert faults.keys() >= {"name", "die", "durability", "attributes"}, faults
    drawn = fill(served, "table=talents", {"effects": ["1", "2"], "effects.2.on": "attack"})["form"]
    faults |= faults_of(drawn)
    assert faults.keys() >= {"effects.1.on", "effects.2.on"}, faults
    assert not re.search(r"vern\.|weapons\.|talents\.|forbid\b", " ".join(faults.values())), faults
    assert stored(served) == ""


def test_a_row_that_another_names_stays(served):
    fill(served, "table=conditions", {"name": "Ør"})
    fill(served, "table=spells", {"name": "Svimmel", "gives": "or"})
    assert "named in: Svimmel." in post(served, "/remove", table="conditions", row="or").json()["problem"]
    post(served, "/remove", table="spells", row="svimmel")
    post(served, "/remove", table="conditions", row="or")
    assert stored(served) == ""


def test_two_forms_of_one_row_keep_each_others_changes(served):
    early = dict(Sent(served.get(None, f"{HOME}/row?table=armours&row=cuirass").text).pairs)
    fill(served, "table=armours&row=cuirass", {"vern": "9"})
    post(served, "/row", **early | {"text": "Blank.", "form.save": "on"})
    assert stored(served) == '[vern.armours.cuirass]\nvern = 9\ntext = "Blank."\n'


@BOTH
def test_prose_reaches_the_book_as_text(served, game):
    fill(served, "table=book&row=cover", {"text": "Welcome.\r\n\r\n<b>Sit</b> down."})
    assert "title" in faults_of(fill(served, "table=book", {"text": "Inns."})["form"])
    fill(served, "table=book", {"title": "På värdshus", "text": "Inns.", "after": "cover"})
    book = served.get(None, f"/reference/{game}/book").text
    assert "&lt;b&gt;Sit&lt;/b&gt; down." in book
    assert "På värdshus" in book


@BOTH
def test_examples_are_added_to_what_there_is_and_only_by_the_game_master(served, game):
    fill(served, "table=conditions", {"name": "Vår egen"})
    for name in examples_for(game):
        assert post(served, "/example", served.me, example=name).status_code == 403
        assert post(served, "/example", example=name).json()["done"]
    tables = rules_under(catalog.game(game), stored(served)).tables
    assert "var-egen" in tables.conditions
    assert "fishing" in tables.checks or "whip" in tables.weapons
    for table in offers_of(catalog.game(game)):
        for page in ("rows", "row"):
            assert served.get(None, f"{HOME}/{page}?table={table}").status_code == 200
    assert served.get(served.me, f"{HOME}/rows").status_code == 403


@pytest.mark.parametrize(
    ("game", "effect", "lasts", "changes"),
    [
        ("omen", 'on = "turn-start", damage = 2, points = 1', "rounds = 2", [4, 2]),
        ("omen", 'on = "hour", healing = 1', "", [-3]),
        ("vern", 'on = "turn-start", healing = 2', "rounds = 2", [4]),
        ("vern", 'on = "hour", damage = 2', "minutes = 30", [-2]),
        ("vern", 'on = "hour", damage = 2', "minutes = 29", [0]),
    ],
)
def test_the_example_shows_what_rounds_and_hours_do(game, effect, lasts, changes):
    text = f'[{game}.conditions.odd]\nname = "Odd"\neffects = [{{ {effect} }}]\nlasts = {{ {lasts} }}'
    rules = Shelf(catalog.game(game), text, "conditions").rules
    lapse = compared(Shelf(catalog.game(game), "", "conditions"), "", rules, "odd")[0]
    numbers = [each for each in lapse.figures if each.label != "Conditions"]
    assert [int(each.after) - int(each.before) for each in numbers] == changes


@BOTH
def test_a_new_check_leaves_a_command_of_its_name_alone(served, game):
    looting = served.campaign.command("loot")
    results = {f"results.{degree}.text": "So." for degree in ("VML", "ML", "DL", "L", "VL")}
    fill(served, "table=checks", {"name": "Loot", **(results if game == "omen" else {"test": "might"})})
    assert served.campaign.rules().tables.checks["loot-2"].name == "Loot"
    assert served.campaign.command("loot") is looting
