"""Files as people save them: each gives the clean result, or a message with the cause."""

import csv
import io
import subprocess
import sys
import unicodedata
from datetime import datetime
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from openpyxl import Workbook

from slagbord.campaigns import SheetFile, create_campaign
from slagbord.errors import LimitError, SlagbordError

EXAMPLES = Path(__file__).parents[2] / "examples" / "sheets"
CLEAN = (EXAMPLES / "omen-party.csv").read_text(encoding="utf-8")
ROWS = list(csv.reader(io.StringIO(CLEAN)))
SWEDISH = (
    "Namn,Typ,Dold,HÄLSA,Kamp,Smidighet,Färdigheter,Rustning,Vapen.1.Namn,Vapen.1.Bonus,"
    "Vapen.1.Skadebonus,Vapen.1.Bök,Mynt,Anteckningar"
)
NORWEGIAN = (
    "navn,type,skjult,helse,kamp,smidighet,ferdigheter,rustning,VÅPEN.1.navn,våpen.1.bonus,"
    "våpen.1.skadebonus,våpen.1.byrde,mynter,notater"
)


@pytest.fixture
def omen(tmp_path):
    with create_campaign(tmp_path / "omen.slagbord", "omen") as campaign:
        yield campaign


@pytest.fixture
def vern(tmp_path):
    with create_campaign(tmp_path / "vern.slagbord", "vern") as campaign:
        yield campaign


def text(content, name="a.csv"):
    return SheetFile(name, content if isinstance(content, bytes) else content.encode())


def as_csv(rows, **dialect):
    csv.writer(out := io.StringIO(), **dialect).writerows(rows)
    return out.getvalue()


def as_xlsx(*worksheets):
    book = Workbook()
    for number, rows in enumerate(worksheets):
        worksheet = book.create_sheet() if number else book.active
        for row in rows:
            worksheet.append(row)
    book.save(out := io.BytesIO())
    return SheetFile("a.xlsx", out.getvalue())


def respelt(words, header=None):
    return [header.split(",") if header else ROWS[0], *([words.get(c, c) for c in row] for row in ROWS[1:])]


def read(campaign, *files, **how):
    return [each.character for each in campaign.preview_import(*files, **how).arrivals]


def test_the_clean_file(omen):
    asa, soldier, wolf = read(omen, text(CLEAN))
    assert (asa.name, asa.coins, asa.weapons[0].bulk) == ("Åsa Bjørnsdóttir", 1200, 1.5)
    assert asa.shown(omen.world().rules)["skills"] == ["Överlevnad", "Spåra"]
    assert (soldier.kind, soldier.agility, soldier.weapons[0].bulk) == ("npc", -1, None)
    assert (wolf.hidden, wolf.armour, wolf.weapons[0].damage_bonus) == (True, None, -1)


SAVED = {
    "semicolons and decimal commas": text(as_csv(respelt({"1.5": "1,5"}), delimiter=";")),
    "tabs": text(as_csv(ROWS, delimiter="\t"), "a.TXT"),
    "byte-order mark and CRLF": text("\ufeff" + as_csv(ROWS)),
    "Windows": text(CLEAN.replace("\n", "\r\n").encode("cp1252")),
    "Unicode Text": text(as_csv(ROWS, delimiter="\t").encode("utf-16"), "a.txt"),
    "on its side": text(as_csv(zip(*ROWS, strict=True))),
    "dashes for blanks": text(
        as_csv([[*ROWS[0], "spirit", "side"], *([*row, "-", "–"] for row in ROWS[1:])])
    ),
    "a workbook called CSV": SheetFile("a.csv", as_xlsx(ROWS).content),
    "CR": text(CLEAN.replace("\n", "\r")),
    "sep line": text("\ufeffsep=|\r\n" + as_csv(ROWS, delimiter="|")),
    "all quoted": text(as_csv(ROWS, quoting=csv.QUOTE_ALL)),
    "title": text("Our party, autumn, year 3\n\n" + as_csv(ROWS, delimiter=";")),
    "empty rows and columns": text(
        as_csv(x for row in ROWS for x in ([""] * 17, ["", row[0], "", *row[1:], ""]))
    ),
    "short rows": text(CLEAN.replace(",\n", "\n")),
    "repeated header": text(as_csv([*ROWS[:2], ROWS[0], *ROWS[2:]])),
    "padding": text(as_csv([[f" {cell}\u00a0" for cell in row] for row in ROWS])),
    "signs": text(as_csv(respelt({"2": "+2", "-1": "−1", "1200": "1\u00a0200", "11": "11,0", "": " "}))),
    "exponents": text(as_csv(respelt({"1200": "1,20E+03"}))),
    "copied from a chat": text(f"```csv\n{CLEAN}```\n"),
    "a column of remarks": text(as_csv([[*ROWS[0], "# Player"], *([*row, "Kim"] for row in ROWS[1:])])),
    "decomposed letters": text(unicodedata.normalize("NFD", CLEAN)),
    "Swedish": text(as_csv(respelt({"pc": "Rollperson", "npc": "SLP", "no": "Nej", "yes": "SANT"}, SWEDISH))),
    "Norwegian": text(as_csv(respelt({"pc": "SK", "monster": "Uhyre", "no": "nei", "yes": "Ja"}, NORWEGIAN))),
    "xlsx of texts": as_xlsx(ROWS),
    "xlsx of numbers": as_xlsx(respelt({"1.5": 1.5, "11": 11.000000000000002, "-1": -1.0, "yes": True})),
    "xlsx with more in it": as_xlsx(
        [["Read me"]], [["Party", datetime(2024, 1, 2)], [], *([None, *r] for r in ROWS)]
    ),
}


@pytest.mark.parametrize("how", SAVED)
def test_a_file_as_people_save_it_gives_the_clean_result(omen, how):
    assert read(omen, SAVED[how]) == read(omen, text(CLEAN))


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-16-le", "mac-roman"])
def test_an_encoding_can_be_named(omen, encoding):
    assert read(omen, text(CLEAN.encode(encoding)), encoding=encoding) == read(omen, text(CLEAN))


def test_a_named_encoding_that_does_not_fit(omen):
    with pytest.raises(SlagbordError, match="not utf-8 text"):
        read(omen, text(CLEAN.encode("cp1252")), encoding="utf-8")


@pytest.mark.parametrize("encoding", ["klingon", "hex", "a\0"])
def test_an_unknown_encoding(omen, encoding):
    with pytest.raises(SlagbordError, match="no encoding called"):
        read(omen, text(CLEAN), encoding=encoding)


REFUSED = [
    (text("Party\nname,health\nA,1\n\nB,many\n"), "a.csv, row 5: health.*whole number"),
    (text('name,notes,health\nA,"two\nlines",1\nB,,0\n'), "row 3: health"),
    (text("owner,name\nGood,Kortspyd\n,Kniv"), "row 3 has no owner"),
    (text("Namn;Bonus;Skadebonus\nDolk;2;1"), "looks like gear"),
    (text("Namn;Kmap\nA;2"), "Did you mean “kamp”"),
    (text(b"name\n\x81\x8d\x90\n\x81"), "not UTF-8"),
    (text("name,health\n,4\n"), "row 2: name.*needed"),
    (text("name,helth\nA,4\n"), "row 1.*Did you mean “health”"),
    (text("name,coins\nA,1.200\n"), "row 2.*thousands or decimals"),
    (text("name;weapons.1.name;weapons.1.bulk\nA;B;1,250\n"), "weapons.1.bulk.*thousands or decimals"),
    (text("name,hidden\nA,maybe\n"), "yes or no"),
    (text("name,kind\nA,monstre\n"), "Did you mean “monster”"),
    (text("name,health,Health\nA,1,2\n"), "row 1: Two columns"),
    (text("name,health,hälsa\nA,1,2\n"), "health twice"),
    (text("name,weapons,weapons.1.bonus\nA,Dolk,2\n"), "one cell and in dotted"),
    (text("name,skills\nA,Spåra, Vana\n"), "row 2 has more cells than"),
    (text("name,combat,agility,spirit\nA,1,5,2,\nB,1,2,\n"), "row 2 has more cells"),
    (text('name,notes\nA,"open\nB,x\n'), "row 2.*Close its quotes"),
    (text("name\nA\na\n"), "row 3.*already"),
    (text("name,spel\nA,Vern\n"), "row 2.*for the game “Vern”"),
    (text("owner,name\nNobody,Rep\n"), "row 2.*Nobody"),
    (text("Åsa,11\n"), "no header"),
    (text(""), "no header"),
    (text("name,health\n"), "no sheets"),
    (text("characters = 3", "a.toml"), r"\[\[characters\]\]"),
    (text('[[characters]]\nname = "A"\n[[characters]]\nhealth = 1', "a.toml"), "entry 2 of characters"),
    (text(CLEAN, "a.xlsx"), "cannot be read as a workbook"),
    (as_xlsx([["name", "health"], ["A", "=5+5"]]), "row 2.*B2.*no stored result"),
    (as_xlsx([["name", "notes"], ["A", "#REF!"]]), "B2.*#REF!"),
    (as_xlsx([["name", "skills"], ["A", datetime(2024, 1, 2)]]), "date.*B2"),
    (as_xlsx([["name"], ["A"]], [["name", "health"], [], ["B", 1.5]]), "worksheet Sheet1, row 3"),
]


@pytest.mark.parametrize(("file", "said"), REFUSED, ids=[said for _, said in REFUSED])
def test_a_bad_file_is_explained_and_changes_nothing(omen, file, said):
    before = omen.export()
    with pytest.raises(SlagbordError, match=said):
        omen.import_sheets(text('name = "Good"', "good.toml"), file)
    assert omen.export() == before


def repacked(part, change):
    with (
        ZipFile(io.BytesIO(as_xlsx(ROWS).content)) as old,
        ZipFile(out := io.BytesIO(), "w", ZIP_DEFLATED) as new,
    ):
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if part in name else old.read(name))
    return SheetFile("a.xlsx", out.getvalue())


@pytest.mark.parametrize(
    ("file", "said"),
    [
        (lambda: text("name\n" + "x" * 5 * 10**6), "5 MB"),
        (lambda: text("name\n" + "x\n" * 5001), "more rows"),
        (lambda: text("name" + ",x" * 2000), "more columns"),
        (lambda: repacked("sheet1", lambda xml: xml + b" " * 30 * 10**6), "unpacks"),
    ],
)
def test_limits(omen, file, said):
    with pytest.raises(LimitError, match=said):
        read(omen, file())


def test_a_workbook_with_xml_entities_is_refused(omen):
    with pytest.raises(SlagbordError, match="cannot be read"):
        read(omen, repacked("sheet1", lambda xml: b'<!DOCTYPE x [<!ENTITY a "b">]>' + xml))


def test_a_formula_gives_its_stored_result(omen):
    with_formula = repacked(
        "sheet1",
        lambda xml: xml.replace(b'r="D2" t="inlineStr"><is><t>11</t></is>', b'r="D2"><f>6+6</f><v>12</v>'),
    )
    assert read(omen, with_formula)[0].health == 12


def test_gear_goes_to_owners_who_arrive_with_it(vern):
    vern.import_sheets(EXAMPLES / "vern-gear.csv", EXAMPLES / "vern-party.csv")
    shown = vern.show().to_json()
    oyvind = next(each for each in shown["characters"] if each["name"] == "Øyvind")
    assert [(each["name"], each["die"]) for each in oyvind["weapons"]][1:] == [("Arvesverd", 8)]
    assert [each["name"] for each in oyvind["spare_armours"]] == ["Vams"]
    assert [each["name"] for each in shown["state"]["templates"]] == ["Ulv"]
    with pytest.raises(SlagbordError, match=r"row 2.*only one under armour"):
        vern.import_sheets(text("Eier;Navn\nRagna;Vams"))
    vern.import_sheets(text("Eier;Navn\nRagna;Vams"), replace=True)
    ragna = vern.world().find("Ragna")
    assert (ragna.weapons, ragna.worn(vern.world().rules).name, ragna.might) == ([], "Vams", 2)


def test_an_item_with_no_weight_is_kept_in_its_likely_list(omen):
    gear = "Ägare;Namn;Viktklass;Skadebonus;Antal\nSoldat;Rep;;;\nSoldat;Yxa;Tung;+1;\nSoldat;Järn;;;3"
    soldier = read(omen, text(CLEAN), text(gear))[1]
    assert [(each.name, each.weight) for each in soldier.items] == [("Rep", None)]
    assert ([each.name for each in soldier.weapons], soldier.materials[0].units) == (["Svärd", "Yxa"], 3)


@pytest.mark.parametrize(
    "header", ["Namn;Grund-HP;Makt;Smidighet;Vapen;Rustning", "NAVN;grunn-hp;makt;smidighet;Våpen;rustning"]
)
def test_vern_in_swedish_and_norwegian(vern, header):
    row = "Ragna;12;+2;1;Stridsøks, Kniv;Naglet Lær"
    assert read(vern, text(f"{header}\n{row}")) == read(vern, EXAMPLES / "ragna.toml")


def test_openpyxl_is_loaded_only_for_a_workbook():
    code = "import sys, slagbord.cli.campaign; sys.exit('openpyxl' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
