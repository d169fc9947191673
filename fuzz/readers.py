"""The dice parser and the file readers, under atheris: `python -m fuzz.readers TARGET SECONDS`."""

import io
import json
import os
import re
import shutil
import sqlite3
import sys
from base64 import b64encode
from contextlib import closing, suppress
from pathlib import Path
from random import Random
from tempfile import mkdtemp
from time import monotonic
from zipfile import ZipFile

import atheris
from markupsafe import escape

from fuzz.findings import WORDS, Findings, spoil

with atheris.instrument_imports(include=["slagbord", "tomllib", "markdown_it", "PIL"]):
    import markdown_it  # noqa: F401
    from PIL import Image

    from slagbord import campaigns, catalog, dice
    from slagbord.campaign import adventure_files
    from slagbord.campaign.adventure.encounters import Encounter
    from slagbord.campaign.adventure.loot import Chest
    from slagbord.campaign.adventure.pictures import as_stored, saved_anew
    from slagbord.campaign.seats.views import sheet_view, table_view
    from slagbord.dice import notation  # noqa: F401
    from slagbord.errors import SlagbordError
    from slagbord.house_rules import HouseRules
    from slagbord.text.pages import page_html, paragraphs

    GAMES = list(catalog.games())

ROOT, FOLDER = Path(__file__).parents[1], Path(mkdtemp())
FROZEN = ROOT / "tests/frozen/format-1"
EXPORTS = sorted(path for game in GAMES for path in FROZEN.parent.glob(f"format-*/exports/{game.id}.json"))
EXPRESSIONS = ["4d6kh3+2", "(2+3)d6!ro<2", "2T10 − d% [x]", "-(3d8rr1dl)/2*d4min2max3", "8d6!kl2dh1"]
EXPRESSIONS += ["2T10+4 >= 13", "5d10!>=9kh4cs=8", "(6d10>7) ≥ d4"]
PAGE = "# A\n*b* **c** ~~d~~ `e` [[F|g]] ![h](1) <i> [j](http://k) &lt;\n\n"
PAGE += "> 3. l\n\n```m\nn\n```\n|o|\n|-:|\n|p|\n"
TAG = (
    r"</?(p|h[23]|em|strong|s|code|pre|blockquote|[uo]l|li|br|hr|table|thead|tbody|t[rhd])"
    r'( (class|start)="[^"<]*")?>|<img src="/p" alt="[^"<]*">'
)


def expression(data):
    dice.roll(text := data.decode(errors="surrogateescape"), seed=1)
    if len(text) % 2:
        dice.odds(text, depth=2)


def house_rules(data):
    HouseRules(data.decode(errors="surrogateescape"))


def sheets(ending):
    """The first byte picks the game. A workbook is fuzzed by its cells' XML, as a broken zip ends early."""
    tables, seeds, books = [], [], []
    for number, game in enumerate(GAMES):
        tables.append(campaigns.create_campaign(FOLDER / game.id, game.id, demo=True))
        for only in ("all", "characters", "monsters", "gear"):
            path = FOLDER / f"{game.id}-{only}.{ending}"
            if only == "all":
                tables[-1].export_sheets(path, names=[tables[-1].show().characters[0].name])
            else:
                campaigns.write_template(path, game.id, only=only)
            if ending == "xlsx":
                with ZipFile(path) as book:
                    books.append({name: book.read(name) for name in book.namelist()})
            content = books[-1]["xl/worksheets/sheet1.xml"] if books else path.read_bytes()
            seeds.append(bytes([len(books) * 2 + number - 2 if books else number]) + content)

    def read(data):
        first, content = data[0] if data else 0, data[1:]
        if books:
            with ZipFile(packed := io.BytesIO(), "w") as book:
                for name, part in books[first // 2 % len(books)].items():
                    book.writestr(name, content if name.endswith("sheet1.xml") else part)
            content = packed.getvalue()
        file = campaigns.SheetFile(f"sheet.{ending}", content)
        tables[first % 2].preview_import(file, replace=True, keep_state=len(content) % 2 == 1).to_json()

    return read, seeds


def saved_workbook(ending):
    """From a file that LibreOffice saved. An ods file is fuzzed by its cells' XML, and an xls file whole."""
    table = campaigns.create_campaign(FOLDER / "omen", "omen")
    seed = (ROOT / f"tests/campaign/sheets/libreoffice-party.{ending}").read_bytes()
    if ending == "ods":
        with ZipFile(io.BytesIO(seed)) as book:
            seed = book.read("content.xml")

    def read(content):
        if ending == "ods":
            with ZipFile(packed := io.BytesIO(), "w") as book:
                book.writestr("content.xml", content)
            content = packed.getvalue()
        table.preview_import(campaigns.SheetFile(f"sheet.{ending}", content)).to_json()

    return read, [seed]


def use(campaign):
    """Each step may refuse."""
    for step in (
        lambda: campaign.show().to_json(),
        lambda: [table_view(campaign, seat) for seat in (None, *list(campaign.world().characters)[:1])],
        lambda: [sheet_view(campaign, each, None) for each in campaign.world().characters],
        lambda: campaigns.log_as_markdown(campaign),
        lambda: [campaign.answer(roll.number) for roll in campaign.open_rolls()],
        campaign.undo,
        campaign.redo,
        lambda: campaign.do(campaigns.Note(text="x")),
    ):
        with suppress(SlagbordError):
            step()


def export(data):
    """The bytes choose what is spoiled, because nearly every change to the text itself is broken JSON."""
    random = Random(data)
    document = json.loads(random.choice(EXPORTS).read_bytes())
    document.pop("checksum", None)
    part = random.choice([document, document["documents"], document["journal"][-3:], document["open_rolls"]])
    spoil(part or document, random.choice)
    (FOLDER / "export").write_text(json.dumps(document))
    (FOLDER / "restored").unlink(missing_ok=True)
    with campaigns.restore_campaign(FOLDER / "export", FOLDER / "restored") as campaign:
        use(campaign)


def campaign_file(data):
    """The bytes choose a row to spoil, or bytes of the file."""
    random, path = Random(data), FOLDER / "campaign"
    content = bytearray((FROZEN / f"campaigns/{random.choice(GAMES).id}.slagbord").read_bytes())
    table = random.choice(["documents", "journal", "open_rolls", None, None])
    for _ in range(0 if table else random.choice([1, 10, 100])):
        content[random.randrange(random.choice([4096, len(content)]))] = random.randrange(256)
    path.write_bytes(content)
    if table:
        with closing(sqlite3.connect(path)) as sql, sql:
            (body,) = random.choice(sql.execute(f"SELECT body FROM {table}").fetchall()[-8:] or [("[0]",)])
            spoil(document := json.loads(body), random.choice)
            spoiled = (
                json.dumps(document) if random.randrange(20) else random.choice(["[" * 5000, b"\xff", 1])
            )
            sql.execute(f"UPDATE {table} SET body = ? WHERE body = ?", (spoiled, body))
    with campaigns.open_campaign(path) as campaign:
        use(campaign)


def picture(data):
    """What is saved must pass as stored. Both readers get the same bytes, and either may refuse them."""
    with suppress(SlagbordError):
        as_stored(data)
    saved = saved_anew(data, longest_side=64)
    try:
        as_stored(saved.content)
    except SlagbordError as refusal:
        raise AssertionError from refusal


def picture_seeds():
    exif = Image.Exif()
    exif[0x0112] = 6
    for kind, modes in {"JPEG": "RGB L CMYK", "PNG": "RGBA P I;16 1", "WEBP": "RGB RGBA", "GIF": "P"}.items():
        for mode in modes.split():
            Image.linear_gradient("L").resize((24, 16)).convert(mode).save(
                file := io.BytesIO(), kind, exif=exif
            )
            yield file.getvalue()


def markdown(data):
    """Every tag must be one that Markdown itself makes, with no address but the page's own picture."""
    list(paragraphs(text := data.decode(errors="replace")))
    for tag in re.findall(r"<[^>]*>?", page_html(text, ["/p"], lambda _, words: escape(words))):
        assert re.fullmatch(TAG, tag), tag


def adventures(by_parts):
    """Import a file over a demo, and use all that came. `by_parts`, the bytes choose what to spoil."""
    seeds = []
    for game in GAMES:
        with campaigns.create_campaign(FOLDER / game.id, game.id, demo=True) as demo:
            demo.set_house_rules((ROOT / "examples/house-rules.toml").read_text())
            whole = json.loads(adventure_files.exported(demo)[1])
        short = json.loads(game.tabletop.demo().adventure["en"].read_bytes())
        for each in (whole, short):
            each["pages"] = [
                {"title": "1. Start here", "text": ["[[Ambush at the stones]]"], "pictures": ["a"]}
            ]
            each["pictures"] = {"a": b64encode(list(picture_seeds())[-1]).decode()}
            seeds.append(json.dumps(each, ensure_ascii=False).encode())
    houses = [each.decode() for each in house_seeds()]

    def read(data):
        if by_parts:
            random = Random(data)
            file = json.loads(random.choice(seeds))
            if not random.randrange(4):
                file["house_rules"] = "\n".join(random.sample(houses, 2))
            part = file[random.choice(["templates", "encounters", "chests", "pages"])]
            spoil(random.choice([file, part, part]), random.choice)
            data = json.dumps(file).encode()
        adventure = adventure_files.read("file", data, catalog.game)
        shutil.copy(FOLDER / adventure.game, FOLDER / "copy")
        with campaigns.open_campaign(FOLDER / "copy") as campaign:
            before = campaign.export()["documents"]
            adventure_files.bring_in(campaign, adventure)
            campaign.undo()
            assert campaign.export()["documents"] == before
            campaign.redo()
            use_adventure(campaign)

    return read, [os.urandom(16)] if by_parts else seeds


def use_adventure(campaign):
    world, taker = campaign.world(), campaign.show().characters[0].name
    steps = [("start-encounter", {"name": each.id}) for each in world.records(Encounter)[-1:]]
    steps += [
        ("take", {"actor": taker, "chest": each.id, "everything": True}) for each in world.records(Chest)
    ]
    for command, fields in steps:
        with suppress(SlagbordError):
            campaign.do(campaign.command(command)(**fields))
    use(campaign)
    adventure_files.exported(campaign)


def house_seeds():
    texts = [
        (ROOT / name).read_bytes() for name in ("examples/house-rules.toml", "tests/house/everything.toml")
    ]
    return [part for text in texts for part in text.split(b"\n\n")]


TARGETS = {
    "dice": lambda: (expression, [each.encode() for each in EXPRESSIONS]),
    "toml": lambda: sheets("toml"),
    "csv": lambda: sheets("csv"),
    "xlsx": lambda: sheets("xlsx"),
    "xls": lambda: saved_workbook("xls"),
    "ods": lambda: saved_workbook("ods"),
    "house-rules": lambda: (house_rules, house_seeds()),
    "picture": lambda: (picture, picture_seeds()),
    "markdown": lambda: (markdown, [PAGE.encode()]),
    "adventure": lambda: adventures(by_parts=False),
    "adventure-parts": lambda: adventures(by_parts=True),
    "export": lambda: (export, [os.urandom(16)]),
    "campaign": lambda: (campaign_file, [os.urandom(16)]),
}

if __name__ == "__main__":
    (read, seeds), findings = TARGETS[sys.argv[1]](), Findings()
    (corpus := FOLDER / "corpus").mkdir()
    for number, seed in enumerate(seeds):
        (corpus / str(number)).write_bytes(seed)
    words = (word.encode(errors="surrogateescape") for word in WORDS if 0 < len(word) < 40)
    (FOLDER / "words").write_text("".join('"\\x{}"\n'.format(w.hex(" ").replace(" ", "\\x")) for w in words))
    end = monotonic() + int(sys.argv[2])

    def one(data):
        with findings.trying(data):
            read(data)
        if monotonic() > end:  # libFuzzer would leave without a word from Python.
            shutil.rmtree(FOLDER)
            os._exit(findings.status())

    atheris.Setup([sys.argv[0], str(corpus), f"-dict={FOLDER / 'words'}", "-verbosity=0"], one)
    atheris.Fuzz()
