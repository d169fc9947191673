from gettext import GNUTranslations
from io import BytesIO

import pytest
from babel.messages import Catalog

from slagbord.messages import counted, msg
from tools import translations as tool
from tools.translations import Found

HELLO, DICE = Found(("Hello, {name}.",), "a.py"), Found(("{count} die", "{count} dice"), "a.py")


@pytest.fixture(scope="module")
def found():
    return list(tool.in_package())


def swedish(hello="Hej, {name}.", flags=()):
    catalog = Catalog("sv")
    catalog.add(HELLO.ids[0], hello, flags=flags)
    catalog.add(DICE.ids, ("{count} tärning", "{count} tärningar"))
    return catalog


def test_every_text_can_be_extracted(found):
    assert tool.source_faults(found) == []
    assert {"omen/data", "vern/data", "web/templates/base.html", "errors.py"} <= {each.file for each in found}


@pytest.mark.parametrize("code", tool.TRANSLATED)
def test_the_catalogue_is_complete_and_compiled(found, code):
    catalog = tool.load(code)
    # click's wordings are taken from the catalogue, so that the test holds with any version of click.
    clicks = [Found(tool.forms(each.id), "click") for each in catalog if ("click", None) in each.locations]
    assert clicks
    faults = tool.catalog_faults(catalog, found + clicks, tool.po_file(code).with_suffix(".mo").read_bytes())
    assert faults[:10] == [], f"{len(faults)} faults; see docs/languages.md"


@pytest.mark.parametrize(
    ("catalog", "expected"),
    [
        (swedish(), []),
        (swedish(""), ["missing"]),
        (swedish(flags=["fuzzy"]), ["fuzzy"]),
        (swedish("Hej, {namn}."), ["placeholders differ"]),
        (Catalog("sv"), ["missing", "missing"]),
    ],
)
def test_each_fault_is_found(catalog, expected):
    faults = tool.catalog_faults(catalog, [HELLO, DICE], tool.compiled(catalog))
    assert [fault.partition(":")[0] for fault in faults] == expected


def test_a_stale_compiled_file_is_found():
    older = tool.compiled(swedish("Tjena, {name}."))
    assert tool.catalog_faults(swedish(), [HELLO, DICE], older) == ["the compiled file is stale"]


@pytest.mark.parametrize(
    ("read", "source"),
    [
        (tool.in_python, 'msg(f"Hello, {name}.")'),
        (tool.in_python, 'counted("One", many, 2)'),
        (tool.in_python, 'click.option("--seed", help="Bare English.")'),
        (tool.in_python, '@click.command()\ndef roll():\n    """Bare English."""'),
        (tool.in_template, '{{ _("A" if a else "B") }}'),
    ],
)
def test_a_text_that_cannot_be_extracted_is_found(read, source):
    assert len(tool.source_faults(list(read(source, "cli/a")))) == 1


def test_a_wording_that_has_left_the_code_is_still_translated(tmp_path, monkeypatch):
    monkeypatch.setattr(tool, "LOCALES", tmp_path)
    tool.po_file("sv").parent.mkdir(parents=True)
    tool.save(tool.updated(swedish(), []))
    tool.save(tool.updated(tool.load("sv"), []))
    kept = GNUTranslations(BytesIO(tool.po_file("sv").with_suffix(".mo").read_bytes()))
    assert msg("Hello, {name}.", name="Åsa").render(kept) == "Hej, Åsa."
    assert counted("{count} die", "{count} dice", 2).render(kept) == "2 tärningar"
