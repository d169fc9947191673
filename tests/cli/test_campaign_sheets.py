import errno
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

from slagbord.campaigns import AddCharacters, Edit, Note, log_as_markdown, open_campaign

EXAMPLES = Path(__file__).parents[2] / "examples" / "sheets"


@pytest.fixture(autouse=True)
def saga(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    cli.text("campaign new saga --game vern")


def names(cli):
    return sorted(each["name"] for each in cli.json("campaign show saga")["characters"])


def test_preview_import_and_undo(cli):
    Path("a.csv").write_text((EXAMPLES / "vern-party.csv").read_text(encoding="utf-8"), encoding="cp1252")
    assert "Øyvind" in cli.text("campaign import saga a.csv --preview")
    preview = cli.json("campaign import saga a.csv --encoding cp1252 --preview")["preview"]
    assert ([each["effect"] for each in preview], names(cli)) == (["added", "added", "template"], [])
    cli.text("campaign import saga a.csv --encoding cp1252")
    assert names(cli) == ["Ragna", "Øyvind"]
    assert "--replace" in cli.refusal("campaign import saga", EXAMPLES / "ragna.toml")
    cli.text("campaign undo saga")
    assert names(cli) == []


@pytest.mark.parametrize(
    "line", ["export-sheets saga out.csv", "template out.csv --game omen", "export-log saga out.md"]
)
def test_nothing_is_written_over_unasked(cli, line):
    cli.text("campaign import saga", EXAMPLES / "ragna.toml")
    out = Path("out.md" if "log" in line else "out.csv")
    out.write_text("mine")
    assert "--overwrite" in cli.refusal(f"campaign {line}")
    assert out.read_text() == "mine"
    assert cli.json(f"campaign {line} --overwrite")["file"] == out.name
    assert out.read_bytes() != b"mine"
    assert sorted(each.name for each in Path().iterdir()) == [out.name, "saga"]


def test_an_export_of_one_character_and_its_mistakes(cli):
    assert "nothing" in cli.refusal("campaign export-sheets saga a.toml")
    cli.text("campaign import saga", EXAMPLES / "vern-party.csv")
    assert "Ragna" in cli.refusal("campaign export-sheets saga a.toml --name Ragan")
    assert "monsters" in cli.refusal("campaign export-sheets saga a.toml --only monster")
    assert ".xlsx" in cli.refusal("campaign export-sheets saga other --overwrite")
    assert ".md" in cli.refusal("campaign export-log saga other --overwrite")
    cli.text("campaign export-sheets saga a.toml --name ragna")
    assert Path("a.toml").read_text(encoding="utf-8").startswith('game = "vern"\nname = "Ragna"\n')


def test_the_lab_reads_a_spreadsheet_as_it_reads_toml(cli):
    ragna = EXAMPLES / "ragna.toml"
    cli.text("campaign import saga", ragna)
    cli.text("campaign export-sheets saga a.xlsx")
    assert cli.json("lab duel a.xlsx", ragna)["wins"] == cli.json("lab duel", ragna, ragna)["wins"]


def test_users_text_stays_text_in_the_log(cli):
    marked_up = "<b>x</b> *a* _b_ `c` [d](e) ![f](g) &amp; ~~h~~ \\ #"
    with open_campaign("saga") as campaign:
        campaign.do(AddCharacters(sheets=({"name": marked_up},)))
        campaign.do(Note(text="one\n# two\n\n1. three\n===\n- four\n    five\n> six\n---"))
    tokens = MarkdownIt("commonmark").enable("strikethrough").parse(cli.text("campaign export-log saga"))
    inline = [child for token in tokens for child in token.children or ()]
    assert {child.type for child in inline} <= {"text", "hardbreak"}
    assert [token.tag for token in tokens if token.nesting == 1] == ["h1", "h2", *["h3", "ul", "li", "p"] * 2]
    assert f"{marked_up} is in the campaign." in [child.content for child in inline]


def test_the_players_log_is_the_same_with_and_without_secrets(cli):
    cli.text("campaign import saga", EXAMPLES / "ragna.toml")
    with open_campaign("saga") as campaign:
        before = log_as_markdown(campaign, for_players=True)
        campaign.do(AddCharacters(sheets=({"name": "Skuggan", "hidden": True},)))
        campaign.do(AddCharacters(sheets=({"name": "Ulv", "template": True},)))
        campaign.do(Edit(actor="Ragna", changes={"secret_notes": "A changeling"}))
    assert cli.text("campaign export-log saga --players") == before
    assert all(word in cli.text("campaign export-log saga") for word in ("Skuggan", "Ulv", "changeling"))


@pytest.mark.parametrize(
    ("rows", "said"),
    [
        ("Navn,Makt\nA,1000", "row 2: makt: “1000”"),
        ("name,might\nA,1000", "row 2: might: “1000”"),
        ("Navn,Våpen.1.Navn,Våpen.1.Holdbarhet\nA,Kniv,x", "row 2: våpen.1.holdbarhet: “x”"),
        ("Navn,Eier,Holdbarhet\nA,,\nKniv,A,x", "row 3: holdbarhet: “x”"),
    ],
)
def test_an_error_names_the_column_as_it_is_headed(cli, rows, said):
    Path("a.csv").write_text(rows, encoding="utf-8")
    assert said in cli.refusal("campaign import saga a.csv")


def test_the_lab_names_a_key_as_it_is_written(cli):
    Path("a.toml").write_text('game = "vern"\nnavn = "A"\nMakt = 1000', encoding="utf-8")
    assert "a.toml: Makt: “1000”" in cli.refusal("lab duel a.toml a.toml")


def test_replacing_says_what_is_lost_and_how_to_keep_it(cli):
    Path("a.csv").write_text("name,damage_taken\nBo,3")
    Path("b.csv").write_text("name,might\nBo,2")
    cli.text("campaign import saga a.csv")
    for line in ("--replace --preview", "--replace"):
        said = cli.text(f"campaign import saga b.csv {line}")
        assert "Damage taken 3" in said
        assert "--keep-state" in said
    cli.text("campaign undo saga")
    assert "lose" not in cli.text("campaign import saga b.csv --keep-state")
    assert cli.json("campaign show saga")["characters"][0]["hp"] == 11


def test_what_is_left_out_is_named_by_the_import_and_the_lab(cli):
    Path("a.csv").write_text("Navn;Spiller;Makt\nBo;Kim;1")
    for line in ("campaign import saga a.csv --preview", "campaign import saga a.csv"):
        assert "left out: Spiller" in cli.text(line)
    assert "left out: Spiller" in cli.text("lab duel a.csv a.csv --game vern")


def test_a_full_disk_is_blamed_on_the_workbook_being_written(cli, monkeypatch):
    def full(*args, **keywords):
        raise OSError(errno.ENOSPC, "No space left on device")

    cli.text("campaign import saga", EXAMPLES / "ragna.toml")
    monkeypatch.setattr("openpyxl.worksheet._writer.create_temporary_file", full)
    assert "x.xlsx could not be written" in cli.refusal("campaign export-sheets saga x.xlsx")
