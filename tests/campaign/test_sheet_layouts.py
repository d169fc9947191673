"""Spreadsheets as people lay them out. LibreOffice saved the files `sheets/libreoffice-*`."""

import io
import re
from pathlib import Path
from random import Random
from zipfile import ZipFile

import pytest
from openpyxl import Workbook

from slagbord import balance
from slagbord.campaign.exchange.text_files import decoded
from slagbord.campaigns import SheetFile, create_campaign, log_as_markdown
from slagbord.core.state.identity import ID_PATTERN
from slagbord.errors import InputError, LimitError
from slagbord.house_rules import HouseRules

FILES = Path(__file__).with_name("sheets")


@pytest.fixture(scope="module")
def omen(tmp_path_factory):
    with create_campaign(tmp_path_factory.mktemp("omen") / "saga", "omen") as campaign:
        yield campaign


def saved(name):
    return SheetFile(name, (FILES / name).read_bytes())


def typed(text):
    return SheetFile("a.csv", text.encode())


def seen(campaign, *files):
    preview = campaign.preview_import(*files)
    return [each.character for each in preview.arrivals], list(map(str, preview.left_out))


@pytest.mark.parametrize("ending", ["xlsx", "xls", "ods"])
def test_a_workbook_that_libreoffice_saved(omen, ending):
    (asa, soldier, guard), left_out = seen(omen, saved(name := f"libreoffice-party.{ending}"))
    assert (asa.health, asa.coins, asa.notes) == (11, 1200, "Söker sin bror\nsedan  i våras")
    assert asa.shown(omen.world().rules)["skills"] == ["Överlevnad", "Spåra"]
    assert [(each.name, each.bulk) for each in asa.gear] == [
        ("Jaktbåge", 1.5),
        ("Rep", None),
        ("Dyrkset", None),
    ]
    assert (soldier.notes, soldier.hidden) == ("2025-12-09", False)
    assert (guard.kind, guard.skills, guard.coins, guard.hidden) == ("npc", soldier.skills, 0, True)
    assert [line.removeprefix(f"{name}, worksheet ").partition(". ")[0] for line in left_out] == [
        "Gammalt is left out: it is hidden.",
        "Sällskapet: the rows above the header are left out: 1.",
        "Sällskapet, row 6 (“Fiender”) is left out",
        "Sällskapet, row 9 (“Summa”) is left out",
        "Sällskapet: these are left out: Spelare.",
        "Läs mig is left out: it has no table of names and values.",
    ]


def test_the_same_table_as_libreoffice_saves_it_in_windows_csv(omen):
    (asa, soldier, guard), _ = seen(omen, saved("libreoffice-party.csv"))
    whole, _ = seen(omen, saved("libreoffice-party.ods"))
    assert (asa.weapons[0].bulk, asa.notes, guard.combat) == (1.5, whole[0].notes, 4)
    assert soldier.facts(omen.world().rules) == whole[1].facts(omen.world().rules)


@pytest.mark.parametrize("ending", ["xlsx", "xls", "ods"])
def test_errors_and_dates_are_never_taken_for_blanks(omen, ending):
    with pytest.raises(InputError, match=r"B2 holds the error #DIV/0!.*\n.*date.*B3.*\n.*C4.*#N/A"):
        omen.preview_import(saved(f"libreoffice-errors.{ending}"))


@pytest.mark.parametrize(
    "name", ["merged-kind.xlsx", "two-row-header.xlsx", "date-in-notes.xlsx", "party.ods"]
)
def test_one_party_in_several_layouts(omen, name):
    found, left_out = seen(omen, saved(name))
    assert [
        (each.name, each.kind, each.combat, len(each.skills), each.weapons[0].bulk) for each in found
    ] == [
        ("Åsa", "pc", 3, 2, 1.5),
        ("Soldat", "npc", 5, 1, 1),
        ("Vakt", "npc", 4, 1, 2),
    ]
    assert left_out == []


def test_text_as_windows_saves_it(omen):
    found = [seen(omen, saved(name))[0] for name in ("windows-1252.csv", "utf16-bom.txt")]
    assert found[0]
    assert [each.facts(omen.world().rules) for each in found[0]] == [
        each.facts(omen.world().rules) for each in found[1]
    ]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_house_rules_as_notepad_saves_them(tmp_path, encoding):
    (path := tmp_path / "house.toml").write_bytes("# Våra regler – höst\r\n".encode(encoding))
    assert HouseRules.read(path).text.strip() == "# Våra regler – höst"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_short_texts_keep_their_letters(encoding):
    random, rows = Random(1), ["Åsa;3\n", "Øyvind;2\r\n", "Märta;1\n", "Bjørn;–\n", "McÅke;½\n"]
    for _ in range(100):
        text = random.choice(["Namn", "Namn;Hälsa\n"]) + "".join(random.choices(rows, k=random.randint(1, 8)))
        assert decoded("a.csv", text.encode(encoding)) == text


def test_a_second_worksheet_headed_by_its_kind(omen):
    troll = seen(omen, saved("second-sheet.xlsx"))[0][3]
    assert (troll.name, troll.kind, troll.health) == ("Troll", "monster", 20)


def test_a_merged_owner_owns_both_rows(tmp_path):
    with create_campaign(tmp_path / "saga", "vern") as vern:
        (ragna,), _ = seen(vern, typed("Navn\nRagna"), saved("merged-owner.xlsx"))
        assert [each.now(vern.world().rules).name for each in ragna.weapons] == ["Kortspyd", "Kniv"]


LAYOUTS = [
    (";Åsa;Bo\nHälsa;11;9\nKamp;3;2", {"Åsa": 3, "Bo": 2}, []),
    ("ID;Namn;Kamp\n1;Åsa;3\n;SLP;\n2;Vakt;5", {"Åsa": 3, "Vakt": 5}, ["row 3", "ID"]),
    ("Namn;Antal\nVarg;3\nDyrkset;2", {"Varg": 0}, ["looks like gear"]),
    (
        "Namn;Typ;Kamp\nÅsa;rollperson;3\nFiender;;\nVakt;slp;5\nMedel;;4",
        {"Åsa": 3, "Vakt": 5},
        ["row 3", "row 5"],
    ),
    ("Namn;Hälsa;Kamp\nÅsa;9;3\nVid bron;;\nMax;9;5", {"Åsa": 3, "Max": 5}, ["Vid bron"]),
    ("Namn;Hälsa;Kamp\nÅsa;9;3\nBo\nCia", {"Åsa": 3, "Bo": 0, "Cia": 0}, []),
    ("Namn;Typ;Kamp\nSumma;slp;3", {"Summa": 3}, []),
    ("Namn;Spelare;Kommentar\nÅsa;Kim;kolla", {"Åsa": 0}, ["Spelare, Kommentar"]),
    (";Namn:;Kamp*;Vikt;# Kmap\n1;Åsa;3;70;x", {"Åsa": 3}, ["column A, Vikt, # Kmap"]),
    ("Namn;Kamp\nÅsa;-", {"Åsa": 0}, []),
    ("Namn;Åsa\nHälsa;11\nKamp;3", {"Åsa": 3}, []),
    ("Sällskapet\nNamn;Åsa;Bo\nSpelare;Kim;Alex\nKamp;3;4", {"Åsa": 3, "Bo": 4}, ["header", "Spelare"]),
    ("Namn;Kamp\nÅsa;3\n\nHälsa;Namn;Kamp\n8;Varg;4", {"Åsa": 3, "Varg": 4}, []),
    ("Namn;Hälsa;Kamp\nInga;9;3\nGj.snitt;9;1,5\nHela gruppen;9;3", {"Inga": 3}, ["sums", "sums"]),
    ("Namn;Hälsa;Kamp;Vapen\nÅsa;9;3;Yxa\n;;;Dolk", {"Åsa": 3}, ["has no name"]),
    ("Namn;Kamp;RV\nÅsa;3\nRustningar\nBrynja;;2", {"Åsa": 3}, ["heading", "looks like gear"]),
    ("Namn;Kamp\nÅsa;3\nNamn;RV;Pris\nBrynja;2;50", {"Åsa": 3}, ["looks like gear", "Pris"]),
    (";;Vapen 1;\nNamn;Kamp;Namn;Bonus\nÅsa;3;Dolk;2\nBo;1;-;-", {"Åsa": 3, "Bo": 1}, []),
]


@pytest.mark.parametrize(("text", "combat", "named"), LAYOUTS)
def test_everything_is_read_or_named(omen, text, combat, named):
    found, left_out = seen(omen, typed(text))
    assert {each.name: each.combat for each in found} == combat
    assert all(word in line for word, line in zip(named, left_out, strict=True))


def test_a_caption_gives_its_kind_to_the_rows_under_it(omen):
    book = Workbook()
    for title, text in {
        "Alla": "Namn;Kamp;Typ\nÅsa;3\nFiender:\nVakt;4\nTroll;5;monster\nKaraktärer\nBo;1",
        "Monstre": "Namn;Kamp\nVarg;3\nSLP\nKamp;Namn\n1;Värden",
    }.items():
        worksheet = book.create_sheet(title)
        for row in text.splitlines():
            worksheet.append(row.split(";"))
    book.save(content := io.BytesIO())
    found, _ = seen(omen, SheetFile("a.xlsx", content.getvalue()))
    assert [each.kind for each in found] == ["pc", "npc", "monster", "pc", "monster", "npc"]


def test_gear_as_people_list_it(omen):
    party = typed("Namn;Vapen;Rustning\nInga;inga;Ingen")
    (inga,), _ = seen(omen, party, typed("Ägare;Föremål;Bonus\nInga;Amulett;2\nInga;Rep;1\nInga;Jaktbåge"))
    assert [each.name for each in inga.weapons] == ["Jaktbåge"]
    assert ([each.name for each in inga.items], inga.armour) == (["Amulett", "Rep"], None)


def test_a_bonus_makes_no_weapon_but_a_heading_does(omen):
    rings, arms = typed("Ägare;Namn;Bonus\nÅsa;Ring;1"), typed("Ägare;Vapen\nÅsa;Dolk\nÅsa;Sköld")
    (asa,), _ = seen(omen, typed("Namn\nÅsa"), rings, arms, typed("Ägare;Rustning\nÅsa;Brynja"))
    assert [each.name for each in asa.weapons] == ["Dolk"]
    assert ([each.name for each in asa.items], asa.armour.name) == (["Ring", "Sköld"], "Brynja")


def test_an_item_that_is_called_nothing_survives_an_export(tmp_path):
    with create_campaign(tmp_path / "saga", "vern") as saga:
        saga.do(saga.command("import")(sheets=[{"name": "Siv", "items": [{"name": "Ingenting"}]}]))
        saga.export_sheets(tmp_path / "all.csv")
        saga.import_sheets(tmp_path / "all.csv", replace=True)
        assert [each.name for each in saga.character("Siv").items] == ["Ingenting"]


def test_a_gear_row_with_a_name_alone_is_read_as_on_a_sheet(omen):
    (asa,), _ = seen(omen, typed("Namn\nÅsa"), typed("Ägare;Vapen\nÅsa;Svärd +2"))
    assert [(each.name, each.bonus) for each in asa.weapons] == [("Svärd", 2)]


def test_a_file_with_every_row_left_out_says_why(omen):
    with pytest.raises(InputError, match=r"Every row of a.csv is left out.\n.*Brynja.*looks like gear"):
        omen.preview_import(typed("Namn;RV;Pris\nBrynja;2;50"))


def test_the_lab_says_what_to_do_with_rows_of_gear():
    with pytest.raises(InputError, match=r"row 2 is gear.*Import the file"):
        balance.duel(FILES / "merged-owner.xlsx", {"game": "vern", "name": "Ulf"})


def test_a_label_with_and_in_it_stays_whole(omen):
    (asa,), _ = seen(
        omen, typed("Namn;Färdigheter;Vapen 1;Vapen 2\nÅsa;Sång och dans, Spåra & Närkamp;Dolk;Yxa")
    )
    assert asa.shown(omen.world().rules)["skills"] == ["Sång och dans", "Spåra", "Närkamp"]
    assert [each.name for each in asa.weapons] == ["Dolk", "Yxa"]


def test_every_fault_is_named_at_once(omen):
    with pytest.raises(InputError) as refusal:
        omen.preview_import(
            typed("Namn;Hälsa;Kamp;Smidihet\nA;x;y;1\nB;1;1\nC;0\n;2;2"), SheetFile("b.doc", b"")
        )
    starts = [
        "a.csv, row 1",
        "b.doc",
        "a.csv, row 2: hälsa",
        "a.csv, row 2: kamp",
        "a.csv, row 4",
        "a.csv, row 5",
    ]
    assert all(
        line.startswith(start) for line, start in zip(str(refusal.value).splitlines(), starts, strict=True)
    )
    with pytest.raises(InputError, match=r"row 51.*\nThere are more faults"):
        omen.preview_import(typed("name,health" + "".join(f"\nA{n},x" for n in range(80))))


def test_the_log_names_what_was_left_out_to_the_game_master(tmp_path):
    with create_campaign(tmp_path / "saga", "omen") as campaign:
        campaign.import_sheets(typed("Namn;Förrädare\nÅsa;ja"))
        assert "Förrädare" in log_as_markdown(campaign)
        assert "Förrädare" not in log_as_markdown(campaign, for_players=True)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (b"<table:table-row ", b'<table:table-row table:number-rows-repeated="999999999" '),
        (b"<table:table-cell ", b'<table:table-cell table:number-columns-repeated="999999999" '),
    ],
)
def test_an_ods_file_that_repeats_a_cell_without_end(omen, old, new):
    with ZipFile(FILES / "libreoffice-errors.ods") as book, ZipFile(out := io.BytesIO(), "w") as changed:
        changed.writestr("content.xml", book.read("content.xml").replace(old, new, 1))
    with pytest.raises(LimitError):
        omen.preview_import(SheetFile("a.ods", out.getvalue()))


@pytest.mark.parametrize("game", ["omen", "vern"])
def test_no_id_goes_out_and_none_comes_in(tmp_path, game):
    with create_campaign(tmp_path / "saga", game, demo=True) as campaign:
        for only in ("all", "gear"):
            campaign.export_sheets(path := tmp_path / f"{only}.toml", only=only)
            assert not re.search(ID_PATTERN, path.read_text(encoding="utf-8"))
        owner = next(each for each in campaign.world().characters.values() if each.weapons)
        old = owner.weapons[0].id
        sheet = f'name = "{owner.name}"\nweapons = [{{ id = "{old}", name = "Kniv" }}]'
        campaign.import_sheets(SheetFile("a.toml", sheet.encode()), replace=True)
        new = campaign.world().find(owner.name).weapons[0].id
        assert new not in ("", old)
        campaign.import_sheets(typed(f"owner,list,name\n{owner.name},weapons,Kniv"))
        assert campaign.world().find(owner.name).weapons[0].id == new
