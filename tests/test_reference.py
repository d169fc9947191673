"""The reference is the data in use, with true statuses, and can be searched however one types."""

from pathlib import Path

import pytest

from slagbord import catalog
from slagbord.campaign.commands.common import commands_of
from slagbord.core.rules.rulings import Rules
from slagbord.house_rules import HouseRules
from slagbord.reference import contents
from slagbord.reference.search import search
from slagbord.text.reference import cell_text

EXAMPLE = Path(__file__).parents[1] / "examples" / "house-rules.toml"
both_games = pytest.mark.parametrize("game", catalog.GAME_IDS)


def entries(game, rules=None):
    found = contents.chapters(catalog.game(game), rules or catalog.game(game).rules())
    return {entry.id: entry for chapter in found for entry in chapter.entries}


def said(game, rules=None):
    """Every statement and row, as its entry, its text and its status."""
    found = set()
    for entry in entries(game, rules).values():
        found |= {(entry.id, str(point.text), point.status) for point in entry.points}
        rows = (row for grid in entry.grids for row in grid.rows)
        found |= {(entry.id, " | ".join(map(cell_text, row.cells)), row.status) for row in rows}
    return found


def news(game, toml):
    return said(game, HouseRules(toml).rules(game)) - said(game)


@pytest.mark.parametrize(
    ("game", "entry", "text", "status"),
    [
        ("omen", "check-ranged", "2T10 + Kamp + 2 (Pricksäkerhet) + Weapon − Motstånd", "stated"),
        ("omen", "check-ranged", "L 13–15 | A good hit. Damage dice: 3", "stated"),
        ("omen", "check-ranged", "3, 4, 5 | DL", "interpreted"),
        ("omen", "check-stop-bleeding", "Unhurt (Oskadd) | 0", "interpreted"),
        ("omen", "turns", "Skjuta | 0", "stated"),
        ("omen", "turns", "Ladda | 2", "assumed"),
        ("omen", "damage", "The damage die: A T6", "assumed"),
        ("omen", "wear", "2, 3, 4 | 1", "stated"),
        ("omen", "donning", "Medium (Medeltung) | 3", "draft"),
        ("omen", "donning", "Heavy (Tung) | 10", "interpreted"),
        ("vern", "test", "d20 + Attribute ≥ VG", "interpreted"),
        ("vern", "magic", "2 | 14", "stated"),
        ("vern", "magic", "5 | 20", "interpreted"),
        ("vern", "durability", "Heavy (Tung) | 4 | Tohåndssverd, Stridshammer, Hellebard", "stated"),
        ("vern", "durability", "Heavy (Tung) | 4 | Stridsøks", "interpreted"),
        ("vern", "traits", "Keen (Kvass) | Not in use: Ignores 1 Vern.", "assumed"),
    ],
)
def test_rules_have_the_numbers_and_the_status_of_the_source(game, entry, text, status):
    assert (entry, text, status) in said(game)


@both_games
def test_nothing_printed_is_a_house_rule(game):
    assert "house-rule" not in {status for _, _, status in said(game)}


def test_every_check_has_a_formula_and_five_results():
    written = entries("omen")
    for check in catalog.game("omen").rules().tables.checks:
        entry = written[f"check-{check}"]
        assert entry.points[0].formula
        assert [row.cells[0].split()[0] for row in entry.grids[-1].rows] == ["VML", "ML", "DL", "L", "VL"]


def test_a_changed_number_shows_as_a_house_rule_and_nothing_else_does():
    assert news("omen", "[omen.shooting]\nwind = 5") == {("check-ranged", "Wind | 5", "house-rule")}
    assert news("vern", "[vern.numbers]\nexhausted_at = 4") == {
        ("courage", "At 4 or less one is Utmattet, and has Ulempe.", "house-rule")
    }


def test_a_changed_trait_no_longer_gives_the_printed_number():
    assert news("vern", "[vern.traits.keen]\neffects.pierces = 2") == {
        ("traits", "Keen (Kvass) | Not in use: Vern that it ignores: Bonus +2", "house-rule")
    }


def test_added_rules_appear_by_themselves():
    house = HouseRules.read(EXAMPLE)
    fishing = entries("omen", house.rules("omen"))["check-fishing"]
    assert str(fishing.points[0].text) == "2T10 + Smidighet + 2 (Fiske) + Metspö − Motstånd"
    parts = [fishing, *fishing.points, *(row for grid in fishing.grids for row in grid.rows)]
    assert {part.status for part in parts} == {"house-rule"}
    whip = {(entry, status) for entry, text, status in said("vern", house.rules("vern")) if "Pisk" in text}
    assert whip == {("weapons", "house-rule"), ("durability", "house-rule")}


@both_games
def test_every_option_of_every_ruling_changes_a_rule_outside_the_list_of_rulings(game):
    printed, before = catalog.game(game).rules().tables, said(game)
    for ruling in printed.rulings.values():
        for option in list(ruling.options)[1:]:
            changed = said(game, Rules(printed, {ruling.id: option})) - before
            assert any(not entry.startswith("ruling-") for entry, _, _ in changed), (ruling.id, option)


@both_games
def test_every_command_belongs_to_exactly_one_entry(game):
    found = catalog.game(game)
    rules = HouseRules.read(EXAMPLE).rules(game)
    claimed = [command for entry in entries(game, rules).values() for command in entry.commands]
    assert sorted(claimed) == sorted({*commands_of(found, rules), *found.actions(rules)})


@pytest.mark.parametrize(
    ("game", "entry", "spellings"),
    [
        ("omen", "check-melee", ["Närstridsanfall", "NARSTRIDSANFALL", "nærstridsanfall", "attack melee"]),
        ("omen", "check-track", ["följa spår", "folja spar", "foelja spaar", "fo\u0308lja"]),
        ("vern", "weapons", ["Håndøks", "HANDOKS", "haandoeks", "handöks", "hand axe"]),
        ("vern", "round", ["Nærkamp", "narkamp", "naerkamp", "närkamp"]),
    ],
)
def test_a_term_is_found_in_any_spelling(game, entry, spellings):
    chapters = contents.chapters(catalog.game(game), catalog.game(game).rules())
    for spelling in spellings:
        assert entry in [each.id for each in search(chapters, spelling)], spelling


def test_the_command_shows_named_entries_first_and_only_matching_rows_of_the_rest(cli):
    first, *rest = cli.json("reference omen skjuta")["entries"]
    assert first["id"] == "check-ranged"
    assert [row["cells"] for row in rest[0]["tables"][0]["rows"]] == [["Skjuta", 0]]
    assert "Stridsøks" in cli.text("reference vern stridsoks")
    assert cli.json("reference vern zebra")["entries"] == cli.json("reference vern ?!")["entries"] == []
    assert "200 characters" in cli.refusal("reference vern", "x" * 201)
    assert "Did you mean “omen”" in cli.refusal("reference omne")


def test_the_command_reads_house_rules_from_a_file_or_a_campaign(cli, tmp_path):
    assert "Fiska" not in cli.text("reference omen")
    assert "house rule" in cli.text("reference omen fiska --rules", EXAMPLE)
    cli.text("campaign new --game omen", path := tmp_path / "ours.slagbord")
    cli.text("campaign house-rules", path, EXAMPLE)
    assert cli.json("reference omen fiska --campaign", path)["entries"][0]["id"] == "check-fishing"
    assert "is a campaign of OMEN" in cli.refusal("reference vern --campaign", path)


@both_games
def test_the_questions_are_every_ruling_with_those_that_move_a_duel_most_first(cli, game):
    *asked, gaps = cli.json(f"reference {game} --questions")["entries"]
    rulings = catalog.game(game).rules().tables.rulings
    assert sorted(each["id"] for each in asked) == sorted(f"ruling-{each}" for each in rulings)
    told = [each["points"][0]["text"].split() for each in asked]
    shifts = [
        ("duels," in words, float(words[-3])) for words in told if words[-2:] == ["percentage", "points."]
    ]
    assert len(shifts) > 10
    assert {moves_a_duel for moves_a_duel, _ in shifts} == {True, False}
    assert shifts == sorted(shifts, reverse=True)
    assert gaps["id"] == "gaps"
