"""CSV files and reports: what they hold, and that they are whole or absent."""

import csv
import io
from fractions import Fraction
from pathlib import Path

import pytest

from slagbord.core.findings import Answer, Basis, Column, Finding, HeatMap, Plot, Series, Study, StudyTable
from slagbord.errors import StorageError
from slagbord.files import write_whole
from slagbord.messages import msg, verbatim
from slagbord.text.lab.page import report_html
from slagbord.text.lab.spreadsheet import study_csv
from slagbord.text.language import speaking


def study_about(name, charts=()):
    columns = [Column("name", msg("Name"), "text"), Column("change", msg("Change"), "shift")]
    grid = StudyTable("names", msg("Names"), columns, [(name, Fraction(-1, 4))])
    answer = Answer([Finding("kind", verbatim(name))], [grid], charts, [msg("Nobody flees.")])
    return Study(
        verbatim(name),
        [(None, answer)],
        [Basis("die", "d6", msg("A d6"), msg("The die"))],
        [Basis("aim", "weak", msg("Weak"), msg("The aim"))],
    )


@pytest.mark.parametrize("name", ["=1+1", "+Åke", "-2", "@SUM(A1)", " \t=1", "Bo;=1+1", 'Bo";=1'])
@pytest.mark.parametrize("separator", ",;")
def test_no_name_becomes_a_formula(name, separator):
    text = study_csv(study_about(name)).decode("utf-8-sig")
    cells = [cell.strip() for row in csv.reader(io.StringIO(text), delimiter=separator) for cell in row]
    assert [cell for cell in cells if cell.startswith(tuple("=+-@"))] == ["-0.25"] * (separator == ",")


@pytest.mark.parametrize("language", ["sv", "nb"])
def test_nordic_csv_has_semicolons_and_decimal_commas(language):
    with speaking(language):
        lines = study_csv(study_about("Åke,=1")).decode("utf-8-sig").splitlines()
    assert lines[1] == """"names";"Åke,'=1";-0,25"""


def test_csv_states_what_it_rests_on():
    rows = list(csv.reader(io.StringIO(study_csv(study_about("Åke")).decode("utf-8-sig"))))
    assert rows[:2] == [["table", "name", "change"], ["names", "Åke", "-0.25"]]
    assert rows[-2:] == [["ruling", "die", "d6", "A d6"], ["tactic", "aim", "weak", "Weak"]]


@pytest.mark.filterwarnings("error::UserWarning")
def test_a_report_keeps_names_as_text_and_needs_no_other_file():
    name = r"<b>$\oops$ 龍"
    series = [Series(name, [0.25, 0.75])]
    charts = [
        Plot(msg("Bars"), "bars", msg("Round"), [1, 2], series),
        Plot(msg("Curves"), "curves", msg("Round"), [name, "b"], series),
        HeatMap(msg("Heat"), [name], [name], [[0.5]]),
    ]
    page = report_html(study_about(name, charts)).decode()
    assert "<b>" not in page
    assert "&lt;b&gt;" in page
    assert page.count("src=") == page.count('src="data:image/png;base64,') == 3
    assert "href=" not in page
    assert "die=d6" in page
    assert "aim=weak" in page


@pytest.mark.parametrize(
    ("failure", "raised"), [(KeyboardInterrupt, KeyboardInterrupt), (OSError, StorageError)]
)
def test_an_interrupted_write_leaves_the_folder_as_it_was(tmp_path, monkeypatch, failure, raised):
    (old := tmp_path / "old.csv").write_text("old")
    write_bytes = Path.write_bytes

    def half(path, content):
        write_bytes(path, content[:3])
        if content == b"second":
            raise failure

    monkeypatch.setattr(Path, "write_bytes", half)
    with pytest.raises(raised):
        write_whole({old: b"first", tmp_path / "new.html": b"second"})
    assert (list(tmp_path.iterdir()), old.read_text()) == ([old], "old")
