"""The players' rule book, and the list of changes against the printed rules."""

import re
from html import unescape

import pytest

from slagbord import catalog
from slagbord.campaigns import create_campaign
from slagbord.core.rules.rulings import Rules
from slagbord.errors import InputError
from slagbord.house_rules import HouseRules
from slagbord.reference.book import book
from slagbord.reference.changes import changes
from slagbord.text.book import book_html
from slagbord.text.changes import change_text
from slagbord.text.language import LANGUAGES, speaking

both_games = pytest.mark.parametrize("game", catalog.GAME_IDS)
OURS = """
[vern.rulings]
test-die = "3d6"
[vern.weapons]
Stridsøks.removed = true
Kniv.die = 6
[vern.book.cover]
title = "Nordmarka"
text = "<script>alert(1)</script> {title}\\n\\nSecond."
"""


def page(game, text=""):
    return book_html(book(catalog.game(game), HouseRules(text).rules(game)))


def words(html):
    return " ".join(unescape(re.sub(r"<style>.*?</style>|<[^>]+>", " ", html, flags=re.DOTALL)).split())


def told(game, text):
    return [change_text(each) for each in changes(catalog.game(game), HouseRules(text).rules(game))]


@both_games
@pytest.mark.parametrize("language", LANGUAGES)
def test_a_book_stands_alone_and_its_links_lead_somewhere(game, language):
    with speaking(language):
        html = page(game)
    ids = re.findall(r' id="([^"]+)"', html)
    assert f'<html lang="{language}">' in html
    assert not re.search(r"<script|<link|<img|url\(|@import", html)
    assert len(ids) == len(set(ids))
    assert set(re.findall(r'href="([^"]+)"', html)) <= {f"#{each}" for each in ids}
    assert not re.search(r"\{\w+\}", words(html))


@both_games
def test_it_has_no_notes_on_sources_and_no_rejected_options(game):
    tables, text = catalog.game(game).rules().tables, words(page(game))
    assert not re.search(r"(?i)\bsource\b|not in use|\bdraft", text)
    assert [key for key, note in tables.notes.items() if str(note.text) in text] == []
    for ruling in tables.rulings.values():
        assert str(ruling.reason) not in text
        for option in list(ruling.options.values())[1:]:
            assert f"{ruling.title}: {option}" not in text


@both_games
def test_every_statement_example_and_term_finds_its_section(game):
    chosen = catalog.game(game)
    parts, written = chosen.book(chosen.rules()), book(chosen, chosen.rules())
    sections = {each.article.id: each for chapter in written.chapters for each in chapter.sections}
    assert {*parts.statements, *(term.section for term in parts.glossary)} <= sections.keys()
    assert all(len(sections[key].examples) == len(each) for key, each in parts.examples.items())


def test_a_draft_is_there_only_when_it_is_on():
    assert "hours awake" not in words(page("omen"))
    assert "hours awake" in words(page("omen", 'omen.rulings.sleep = "on"'))


def test_examples_are_rolled_by_the_rules_in_force():
    found = re.search(
        r"Värde: (\d+) .*?Framgångsslag: (\d+), (\d+), (\d+) Utfall: (\d+)",
        words(page("omen", "omen.roll = { dice = 3, skill_bonus = 5 }")),
    )
    value, *faces, outcome = map(int, found.groups())
    assert (value, outcome) == (4 + 5, sum(faces) + 9 - 6)


def test_it_follows_the_house_rules_and_names_nothing_that_is_gone():
    text = words(page("vern", OURS))
    assert "Three d6, added." in text
    assert "Knife (Kniv) – Damage: d4 → d6" in text
    assert "1 entry is taken out." in text
    assert not re.search("Stridsøks|Battleaxe|One d20", text)
    assert "Skarpskytt" not in words(page("omen", "omen.skills.Skarpskytt.removed = true"))


def test_the_authors_text_stays_text():
    html = page("vern", OURS)
    assert "<h1>Nordmarka</h1>" in html
    assert '&lt;script&gt;alert(1)&lt;/script&gt; {title}</p><p class="prose">Second.</p>' in html


def test_the_authors_text_stands_where_it_is_put():
    text = words(
        page(
            "vern",
            '[vern.book]\nworld = { title = "Verden", text = "Kaldt." }\nfights.text = "Om kamp."\n'
            'duels = { title = "Holmgang", text = "To og to.", after = "attack" }\n'
            'courage = { text = "Mitt mot.", replace = true }',
        )
    )
    places = [text.index(each) for each in ("1 Verden Kaldt.", "Mitt mot.", "Om kamp.", "Holmgang To og to.")]
    assert places == sorted(places)
    assert "or less one is Utmattet" not in text
    with pytest.raises(InputError, match=r"vern.book.atack: .*Did you mean “attack”"):
        HouseRules('vern.book.atack.text = "x"')


@pytest.mark.parametrize(
    ("game", "text", "lines"),
    [
        ("vern", "", []),
        ("vern", "vern.weapons.Kniv.die = 4", []),
        ("vern", "vern.weapons.Stridsøks.removed = true", ["Battleaxe (Stridsøks) is removed."]),
        ("vern", 'vern.rulings.test-die = "3d6"', ["The test die – Three d6, added. (Before: One d20.)"]),
        ("vern", 'vern.categories.Tung.attribute = "Smidighet"', ["Heavy (Tung) – Attribute: – → Smidighet"]),
        ("omen", "omen.shooting.wind = 5", ["Wind – Motstånd: 3 → 5"]),
        ("omen", "omen.materials.Värnglas.removed = true", ["Värnglas is removed."]),
    ],
)
def test_changes_are_told_in_words(game, text, lines):
    assert told(game, text) == lines


@both_games
def test_no_changed_number_goes_untold(game):
    chosen = catalog.game(game)
    printed = chosen.rules().tables
    for name, group in printed:
        for key, value in () if isinstance(group, dict) else group:
            if type(value) is int:
                tables = printed.model_copy(update={name: group.model_copy(update={key: value + 1})})
                assert changes(chosen, Rules(tables)), (name, key)


def test_the_command_writes_a_campaigns_book_and_spares_other_files(cli, tmp_path):
    campaign, file = tmp_path / "campaign", tmp_path / "book.html"
    create_campaign(campaign, "vern", house_rules=HouseRules(OURS)).close()
    cli.text("reference vern --book", file)
    assert cli.json("reference vern --campaign", campaign, "--book", file)["book"] == str(file)
    assert "<h1>Nordmarka</h1>" in file.read_text(encoding="utf-8")
    assert "is a campaign" in cli.refusal("reference vern --book", campaign)
    (other := tmp_path / "mine.html").write_text("mine")
    assert "exists" in cli.refusal("reference vern --book", other)
    listed = cli.json("reference vern --changes --campaign", campaign)["changes"]
    assert [each["kind"] for each in listed] == ["ruling", "changed", "removed"]
    assert "Nothing differs" in cli.text("reference vern --changes")


def test_the_glossary_gives_a_trait_only_the_effect_that_is_in_force():
    game = catalog.game("vern")
    printed = game.rules()
    switched = printed.with_rulings(
        {"trait-effects": list(printed.tables.rulings["trait-effects"].options)[-1]}
    )
    assert ["Kvass" in {term.word for term in book(game, each).glossary} for each in (printed, switched)] == [
        False,
        True,
    ]


@pytest.mark.parametrize(("game_id", "numbers"), [("omen", "health = 30"), ("vern", "hp = 30")])
def test_players_read_of_no_monster(game_id, numbers):
    rules = HouseRules(f'[{game_id}.monsters.m]\nname = "Myling"\ntext = "It waits."\n{numbers}').rules(
        game_id
    )
    assert "Myling" not in book_html(book(catalog.game(game_id), rules))
