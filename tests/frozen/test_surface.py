"""The public surface against its record. After an addition, run `python -m tests.frozen.record`."""

import doctest
import inspect
import subprocess
import sys

import pytest
from fastapi import APIRouter

from slagbord import balance, catalog, dice, errors
from slagbord.campaigns import Campaign
from slagbord.cli.campaign import campaign
from slagbord.vern import Cast
from slagbord.web import live
from tests.frozen import commands, library, outputs, record, routes


def faults(part):
    return record.faults(record.read(record.FOLDER / f"{part}.txt"), set(record.PARTS[part]()))


@pytest.mark.parametrize("part", record.PARTS)
def test_it_is_as_recorded(part):
    assert not (found := faults(part)), "\n".join(found)


def test_the_tour_runs_every_command_that_gives_json():
    every = dict(commands.walk())
    with_json = {path for path, each in every.items() if any("--json" in p.opts for p in each.params)}
    toured = {outputs.command_of(words, every) for words in outputs.tour()}
    # One function serves the comparisons of all rolls.
    assert {path for path in with_json - toured if " compare check " not in path} == set()


def test_the_manual_lists_just_what_is_public():
    listed = library.listed()
    classes = {}
    for module in library.modules():
        assert listed.pop(module.__name__) == sorted(module.__all__)
        classes |= {name: getattr(module, name) for name in module.__all__}
    for name, members in listed.items():
        assert inspect.isclass(classes[name])
        assert [each for each in members if not list(library.member_facts(name, classes[name], each))] == []


def test_the_manual_runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    ran = doctest.testfile(str(library.MANUAL), module_relative=False, encoding="utf-8")
    assert ran.attempted > 0
    assert ran.failed == 0


def test_importing_the_package_loads_nothing_more():
    code = "import sys, slagbord; print(*(m for m in sys.modules if m.startswith(('slagbord.', 'pydantic'))))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == ""


def _swap_roll(patch, function):
    patch.setattr(dice, "roll", function)


BREAKS = {
    "a name": ("python", lambda patch: patch.setattr(errors, "__all__", errors.__all__[1:]), "AccessError"),
    "a method": ("python", lambda patch: patch.delattr(Campaign, "redo"), "Campaign.redo"),
    "a default": ("python", lambda patch: patch.setitem(balance.fight.__kwdefaults__, "seed", 1), "seed"),
    "a kind": ("python", lambda patch: _swap_roll(patch, lambda text, dice=(), seed=None: 0), "keyword seed"),
    "a field": (
        "python",
        lambda patch: patch.setattr(Cast.model_fields["resonance"], "default", 9),
        "resonance",
    ),
    "a command": ("commands", lambda patch: patch.delitem(campaign.commands, "restore"), "campaign restore"),
    "a flag": ("commands", lambda patch: patch.setattr(campaign.commands["log"], "params", []), "--last"),
    "an option": (
        "ids",
        lambda patch: patch.setitem(
            vars(catalog.game("omen").rules().tables.rulings["sleep"]), "options", {"off": ""}
        ),
        "ruling sleep: on",
    ),
}


@pytest.mark.parametrize("what", BREAKS)
def test_a_break_is_found(what, monkeypatch):
    part, breaking, named = BREAKS[what]
    breaking(monkeypatch)
    assert any(fault.startswith("gone") and named in fault for fault in faults(part))


def test_a_key_that_goes_is_found(monkeypatch):
    monkeypatch.setattr(outputs, "tour", lambda: [["roll", "1d6"]])
    before = set(record.PARTS["json"]())
    monkeypatch.setattr(outputs, "run", lambda words, run=outputs.run: run(words) | {"total": "4"})
    assert record.faults(before, set(record.PARTS["json"]())) == [
        "gone or changed: slagbord roll: total: number",
        "not recorded: slagbord roll: total: string",
    ]


def test_a_route_that_goes_is_found(monkeypatch):
    monkeypatch.setattr(live, "router", APIRouter())
    monkeypatch.setattr(routes, "_answers", lambda table: [])
    assert "gone or changed: GET /live: route" in faults("routes")


def test_recording_only_adds_and_admits_no_new_demand(tmp_path):
    path = tmp_path / "record.txt"
    record.add(path, {("roll", "--seed"), ("roll", "--dice")})
    present = {("roll", "--seed"), ("roll", "--new"), ("roll", "--needed required")}
    record.add(path, record.additions(record.read(path), present))
    assert path.read_text() == "roll\n  --dice\n  --new\n  --seed\n"
    assert record.faults(record.read(path), present) == [
        "gone or changed: roll: --dice",
        "newly required: roll: --needed required",
    ]
