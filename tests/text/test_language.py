import json
import os
import subprocess
import sys

import pytest

from slagbord.messages import Message, msg, numeral
from slagbord.text.language import percent, say, speaking
from slagbord.text.sorting import name_order
from tests.web import tables

NAMES = ["Överlevnad", "Åsa Bjørnsdóttir", "Zorn", "Ärla", "Ørn", "Æsa", "Orc 10", "orc 2", "Émil", "Bo"]


def run(line, **variables):
    """In a process of its own, because help is worded when a command's module is imported."""
    command, environment = [sys.executable, "-m", "slagbord", *line.split()], os.environ | variables
    ran = subprocess.run(
        command, env=environment | {"PYTHONUTF8": "1"}, capture_output=True, encoding="utf-8"
    )
    return ran.stdout + ran.stderr


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("sv", "Bo, Émil, orc 2, Orc 10, Zorn, Åsa Bjørnsdóttir, Ärla, Æsa, Ørn, Överlevnad"),
        ("nb", "Bo, Émil, orc 2, Orc 10, Zorn, Ärla, Æsa, Ørn, Överlevnad, Åsa Bjørnsdóttir"),
        ("en", "Æsa, Ärla, Åsa Bjørnsdóttir, Bo, Émil, orc 2, Orc 10, Ørn, Överlevnad, Zorn"),
    ],
)
def test_names_sort_as_the_language_does(code, expected):
    with speaking(code):
        assert ", ".join(sorted(NAMES, key=name_order)) == expected


def test_numbers_take_the_marks_of_the_language_and_users_text_does_not():
    stored = msg("{a} {b} {c}", a=0.5, b=numeral("1,234.5"), c="1.5").dump()
    with speaking("nb"):
        assert (say(Message.load(stored)), percent(0.125)) == ("0,5 1\xa0234,5 1.5", "12,5%")
    assert (say(Message.load(stored)), percent(0.125)) == ("0.5 1,234.5 1.5", "12.5%")


def test_the_flag_stands_anywhere_and_beats_the_variable():
    english, swedish = run("roll --help"), run("roll --help", SLAGBORD_LANG="sv")
    assert "Usage:" in english
    assert "Användning:" in swedish
    assert run("--lang sv roll --help", SLAGBORD_LANG="nb") == run("roll --help --lang=sv") == swedish


def test_clicks_errors_follow_the_language():
    assert "Missing argument" in run("roll")
    assert "mangler" in run("roll --lang no").lower()


def test_an_unknown_language_is_refused(cli):
    assert "sv, nb, en. (--lang)" in cli.refusal("roll 1d6 --lang de")


def test_json_is_the_same_in_every_language():
    assert json.loads(run("odds 2d6 --json --lang sv")) == json.loads(run("odds 2d6 --json"))


@pytest.fixture
def table(tmp_path):
    with tables.in_process(tables.server_state_with(tmp_path, "vern")) as table:
        yield table


@pytest.mark.parametrize(
    ("headers", "code"),
    [
        ({}, "en"),
        ({"Accept-Language": "nn-NO,en;q=0.5"}, "nb"),
        ({"Accept-Language": "de, en;q=0.2, sv-FI;q=0.8"}, "sv"),
        ({"Accept-Language": "sv;q=0, nb;q=x,,"}, "en"),
        ({"Accept-Language": "sv", "Cookie": "slagbord-language=nb"}, "nb"),
        ({"Accept-Language": "no", "Cookie": "slagbord-language=xx"}, "nb"),
    ],
)
def test_each_browser_has_its_language(table, headers, code):
    assert f'<html lang="{code}">' in table.client.get("/table", headers=table.headers(None) | headers).text


def test_the_guard_refuses_in_the_readers_language(table):
    headers = {"Origin": "http://localhost:1", "Accept-Language": "sv"}
    assert "annan webbplats" in table.client.get("/api/view", headers=headers).json()["error"]


@pytest.mark.parametrize("path", ["/table/log", "/table?fragment", "/api/view"])
def test_an_old_entry_follows_each_reader(table, path):
    table.play(None, "start-fight")
    english, swedish, again = (
        table.client.get(path, headers=table.headers(None) | {"Accept-Language": code}).text
        for code in ("en", "sv", "en")
    )
    title = table.view(None)["log"][0]["title"]
    assert [title in text for text in (english, swedish, again)] == [True, False, True]


def test_national_letters_are_kept_and_sorted_at_the_table_and_on_the_command_line(table, tmp_path, cli):
    names = ["Åsa Bjørnsdóttir", "Ørn", "Ärla"]
    for number, name in enumerate(names):
        sheet = tmp_path / f"{number}.toml"
        sheet.write_text(f'game = "vern"\nname = "{name}"\n', encoding="utf-8")
        cli.text("campaign import", table.campaign.path, sheet)
    for code, expected in (("sv", [names[0], "Ärla", "Ørn"]), ("nb", ["Ärla", "Ørn", names[0]])):
        headers = table.headers(None) | {"Accept-Language": code}
        page = table.client.get("/table", headers=headers).text
        shown = run(f"campaign show {table.campaign.path} --lang {code}")
        assert sorted(names, key=page.index) == sorted(names, key=shown.index) == expected
