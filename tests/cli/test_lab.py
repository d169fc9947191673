import csv
import os
import select
import signal
import subprocess
import sys
from fractions import Fraction
from pathlib import Path

import pytest

from slagbord import balance
from slagbord.campaigns import create_campaign

RAGNA = {"game": "vern", "name": "Ragna", "might": 2, "weapons": ["Stridsøks"], "armour": "Naglet Lær"}
ULF = {"game": "vern", "name": "Ulf", "might": 1, "weapons": ["Langsverd"]}
SOLDAT = {"game": "omen", "name": "Soldat", "health": 6, "combat": 5}
SMALL = "--grid weapon=Kniv,Stridsøks,Hellebard --grid armour=none,Lær"


@pytest.fixture(autouse=True)
def sheets(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, sheet in (("a", RAGNA), ("b", ULF), ("o", SOLDAT)):
        lines = (f"{key} = {value!r}" for key, value in sheet.items())
        Path(f"{name}.toml").write_text("\n".join(lines), encoding="utf-8")


def test_a_duel_and_a_fight_agree_and_say_what_they_rest_on(cli):
    duel = cli.json("lab duel a.toml b.toml --ruling wear-faces=at-least")
    fight = cli.json(
        "lab fight --side a.toml --side b.toml --fights 20000 --seed 1 --ruling wear-faces=at-least"
    )
    for result in (duel, fight):
        assert sum([*result["wins"], result["draw"], result["stalemate"]]) == pytest.approx(1)
        assert (result["rulings"]["wear-faces"], result["tactics"]["range"]) == ("at-least", "melee")
    assert fight["wins"] == pytest.approx(duel["wins"], abs=0.015)
    assert duel == balance.duel(RAGNA, ULF, rulings={"wear-faces": "at-least"}).to_json()


@pytest.mark.parametrize(
    "question",
    [
        "duel o.toml o.toml",
        "fight --side o.toml --side o.toml --fights 10",
        "tournament omen o.toml o.toml",
        "compare duel o.toml o.toml --against combat=6",
    ],
)
def test_notes_are_printed_and_in_json(cli, question):
    assert any("There is no wind" in note for note in cli.json(f"lab {question}")["notes"])
    assert "There is no wind" in cli.text(f"lab {question}")


def test_a_campaign_gives_names_and_rulings_and_is_left_as_it_was(cli):
    create_campaign("c.slagbord", "vern").close()
    cli.text("campaign import c.slagbord a.toml b.toml")
    before = Path("c.slagbord").read_bytes()
    from_sheets = cli.json("lab fight --side a.toml,a.toml --side b.toml --fights 500 --seed 3")
    assert (
        cli.json("lab fight --campaign c.slagbord --side ragna,Ragna --side b.toml --fights 500 --seed 3")
        == from_sheets
    )
    assert "Did you mean “Ragna”?" in cli.refusal("lab duel --campaign c.slagbord Ragan Ulf")
    assert "campaign is for vern" in cli.refusal("lab audit omen --campaign c.slagbord")
    assert Path("c.slagbord").read_bytes() == before


def test_a_tournament_with_its_files(cli):
    result = cli.json(f"lab tournament vern {SMALL} --csv t.csv --report t.html")
    scores = [build["score"] for build in result["builds"]]
    assert (result["pairings"], scores) == (15, sorted(scores, reverse=True))
    rows = [
        row for row in csv.reader(Path("t.csv").read_text("utf-8-sig").splitlines()) if row[:1] == ["builds"]
    ]
    assert [(row[2], float(row[3])) for row in rows] == [
        (each["name"], each["score"]) for each in result["builds"]
    ]
    assert "Score by weapon and armour" in Path("t.html").read_text(encoding="utf-8")
    assert "Ragna (2)" in cli.text("lab tournament vern a.toml a.toml b.toml")


def test_comparing_a_check_is_exact_and_ranked(cli):
    result = cli.json("lab compare check vern test --modifier 3 --against test-die=3d6")
    assert result["variants"] == ["test-die=d20", "test-die=3d6"]
    assert result["differences"][0]["values"] == ["3/5", "20/27"]
    swept = cli.json("lab compare check omen check --sweep base=-3..3:3")["differences"]
    assert {each["key"]: each["values"] for each in swept}["degrees.VL"] == ["3/100", "3/20", "9/25"]
    changes = [abs(Fraction(each["change"])) for each in swept]
    assert changes == sorted(changes, reverse=True)
    assert "It makes no difference." in cli.text("lab compare check omen check --sweep damage-die")


def test_a_name_shared_by_a_ruling_and_a_field_goes_by_its_value():
    by_field = balance.compare_check("melee", game="omen", against={"damage-bonus": 1})
    assert by_field["strain"].change == Fraction(27, 10)
    by_ruling = balance.compare_check(
        "melee", {"damage_bonus": 1}, game="omen", against={"damage-bonus": "per-roll"}
    )
    assert by_ruling["strain"].change == Fraction(85, 100) - Fraction(27, 10)


def test_comparing_duels_and_tournaments_equals_running_them():
    swept = balance.compare_duel(RAGNA, ULF, sweep="second.might=0,3")
    assert swept["wins.1"].values == tuple(balance.duel(RAGNA, ULF | {"might": n}).wins[0] for n in (0, 3))
    gear = balance.compare_duel(RAGNA, ULF, against={"armour": "Vams", "weapons": "Kniv"})
    assert (
        gear["wins.1"].values[1] == balance.duel(RAGNA | {"armour": "Vams", "weapons": ["Kniv"]}, ULF).wins[0]
    )
    bare = balance.compare_duel(ULF, RAGNA, against={"second.armour": "none"})
    assert bare["wins.1"].values[1] == balance.duel(ULF, RAGNA | {"armour": None}).wins[0]
    grid = {"weapon": ["Kniv", "Klubbe", "Stridsøks"], "armour": ["Lær"]}
    tougher = balance.compare_tournament(game="vern", grid=grid, against={"base_hp": 20})
    best = balance.tournament(game="vern", grid=grid | {"base_hp": [20]}).builds[0]
    assert (len(tougher.differences), tougher["Stridsøks + Lær"].values[1]) == (3, best.score)


def test_an_audit_gives_exact_figures(cli):
    (wear,) = cli.json("lab audit vern --topic wear")["topics"]
    hits = {row["weapon"]: row["hits"] for row in wear["tables"]["weapons"]}
    assert (hits["Tohåndssverd"], hits["Stridsøks"], hits["Kniv"]) == ("40", "69/4", None)
    assert "6 of the 9 armours are dominated" in cli.text("lab audit vern --topic gear")


@pytest.mark.parametrize("game", ["omen", "vern"])
def test_the_manual_names_every_topic_and_tactic(cli, game):
    manual = (Path(__file__).parents[2] / "docs" / "lab.md").read_text(encoding="utf-8")
    for topic in cli.json(f"lab topics {game}")["topics"]:
        assert f"slagbord lab audit {game} --topic {topic['id']}`" in manual
    for tactic in cli.json(f"lab tactics {game}")["tactics"]:
        assert all(f"`{name}`" in manual for name in (tactic["id"], *tactic["options"]))


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("duel a.toml o.toml", "o.toml"),
        ("duel a.toml none.toml", "no file called none.toml"),
        ("duel a.toml b.toml --tactic rnage=melee", "Did you mean “range”?"),
        ("duel a.toml b.toml --report a.toml", "is not replaced"),
        ("duel a.toml b.toml --report nowhere/r.html", "no folder called nowhere"),
        ("duel a.toml b.toml --report out.csv", "same name"),
        ("fight --side a.toml", "two sides"),
        ("fight --side a.toml --side b.toml --fights 1000000000000", "past the limit"),
        ("tournament vern --grid base_hp=1..999999999", "past the limit"),
        ("audit vern --topic waer", "Did you mean “wear”?"),
        ("compare duel a.toml b.toml", "one thing to compare"),
        ("compare duel a.toml b.toml --sweep mihgt=1..3", "Did you mean “might”?"),
        ("compare duel a.toml b.toml --sweep might", "two values or more"),
        ("compare duel a.toml b.toml --sweep might=0..999999999", "past the limit"),
        ("compare duel a.toml b.toml --against might=lots", "whole number"),
    ],
)
def test_refusals_write_nothing(cli, line, cause):
    assert cause in cli.refusal(f"lab {line} --csv out.csv")
    assert sorted(each.name for each in Path().iterdir()) == ["a.toml", "b.toml", "o.toml"]


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_a_terminal_shows_progress_and_ctrl_c_leaves_no_file():
    ours, theirs = os.openpty()
    line = "-m slagbord lab fight --side a.toml --side b.toml --fights 100000000 --workers 1 --report r.html"
    with subprocess.Popen(
        [sys.executable, *line.split()],
        stdout=subprocess.PIPE,
        stderr=theirs,
        env=os.environ | {"TERM": "xterm"},
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
    ) as process:
        try:
            seen = b""
            while b"Working" not in seen:
                assert select.select([ours], [], [], 60)[0]
                seen += os.read(ours, 4096)
            process.send_signal(signal.SIGINT)
            assert (process.communicate(timeout=60)[0], process.returncode) == (b"", 130)
        finally:
            process.kill()
            os.close(ours)
            os.close(theirs)
    assert sorted(each.name for each in Path().iterdir()) == ["a.toml", "b.toml", "o.toml"]
