import io
import json
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from slagbord import catalog
from slagbord.campaign.commands.common import commands_of
from tests.campaign import toy

PECK = "toy peck --campaign c --actor bo --target åsa"


@pytest.fixture(autouse=True)
def pond(cli, tmp_path, monkeypatch):
    toy.install(monkeypatch)
    monkeypatch.chdir(tmp_path)
    cli.text("campaign demo c --game toy")


@pytest.fixture
def typing(monkeypatch):
    def at_a_terminal(text):
        for module in ("campaign_play", "campaign.play"):
            monkeypatch.setattr(f"slagbord.cli.{module}.someone_to_ask", lambda: True)
        monkeypatch.setattr("sys.stdin", io.StringIO(text))

    return at_a_terminal


def asa(cli):
    (character,) = cli.json("campaign show c Åsa")["characters"]
    return character


@pytest.mark.parametrize(
    "flags", ["--dice 3,4 --force 2", "--seed 5 --ruling sting=sharp", "--odds --force 1"]
)
def test_a_campaign_gives_the_keys_of_a_standalone_roll(cli, flags):
    alone, played = cli.json(f"toy peck {flags}"), cli.json(f"{PECK} {flags}")
    del alone["title"]
    assert alone.items() <= played.items()
    assert asa(cli)["feathers"] == 30 - (0 if "--odds" in flags else played["plucked"])


def test_free_dice_go_into_the_log(cli):
    alone, logged = cli.json("roll 4d6kh3 --seed 1"), cli.json("roll 4d6kh3 --seed 1 --campaign c --actor Bo")
    assert alone.items() <= logged.items()
    assert cli.json("campaign log c --last 1")["entries"] == [logged]
    assert f"4d6kh3 = {alone['total']}" in cli.text("campaign log c")


def test_the_log_tells_comparisons_successes_and_readings(cli):
    assert cli.json("roll 2T10+4>=13 --dice 4,5 --campaign c --actor Bo")["success"] is True
    assert cli.json("roll 3d6ro<2>=5 --dice 1,5,2,6 --campaign c")["total"] == 2
    log = cli.text("campaign log c")
    for told in ["Success (13 against 13)", "2 successes", "succeeded with 5, 6", "read as below 2"]:
        assert told in log


def test_show_is_the_same_after_an_undo(cli):
    before = cli.json("campaign show c")
    cli.text(PECK)
    after = cli.json("campaign show c")
    assert "Undone: Bo: Peck → Åsa" in cli.text("campaign undo c")
    assert cli.json("campaign show c") == before != after
    assert "(undone)" in cli.text("campaign log c")
    cli.json("campaign redo c")
    assert cli.json("campaign show c") == after


def test_pausing_and_answering(cli):
    assert cli.json(f"{PECK} --pause --dice 1,1")["question"]["id"] == "more"
    assert "slagbord campaign answer c 2 --dice FACES" in cli.text(f"{PECK} --physical")
    assert "Several rolls" in cli.refusal("campaign answer c again")
    assert "slagbord campaign answer c 1 CHOICE" in cli.text("campaign show c")
    assert cli.json("campaign answer c 2 --dice 6,6")["plucked"] == 12
    assert "Did you mean “again”" in cli.refusal("campaign answer c agin")
    assert cli.json("campaign answer c again --dice 3")["plucked"] == 5
    cli.text(f"{PECK} --pause")
    assert "Cancelled" in cli.text("campaign cancel c")
    assert asa(cli)["feathers"] == 13
    cli.text(f"{PECK} --pause --physical")
    assert cli.json("campaign answer c --dice 1,2 --auto")["plucked"] == 3


def test_a_terminal_is_asked_and_may_break_off(cli, typing):
    typing("9\n2 3\n")
    ran = cli.run(f"{PECK} --physical")
    assert (ran.status, "cannot show 9" in ran.out) == (130, True)
    assert "slagbord campaign answer c 1 CHOICE" in ran.err
    typing("2\n4\n")
    assert "9 plucked" in cli.text("campaign answer c")
    assert asa(cli)["feathers"] == 21


def test_editing(cli):
    told = cli.text("campaign edit c Åsa feathers=+7 pebbles=red,blue --note", "A gift")
    assert "A gift" in told
    assert "feathers: 30 → 7" in told
    cli.text("campaign edit c Åsa pebbles.1= feathers=", "notes=[sic] \x1b[2J", 'conditions=["a, b"]')
    assert [asa(cli)[key] for key in ("pebbles", "feathers", "conditions")] == [["blue"], 10, ["a, b"]]
    assert "[sic] \ufffd[2J" in cli.text("campaign show c")
    cli.text("campaign edit c settings name=Lake")
    cli.text("campaign edit c pond ripples=4")
    assert cli.json("campaign show c pond")["values"]["ripples"] == 4
    assert "rulings.sting" in cli.text("campaign show c settings")
    assert "Lake" in cli.text("campaign show c")


def test_rulings(cli):
    assert cli.json("campaign rulings c sting=sharp")["rulings"][0]["chosen"] == "sharp"
    assert cli.json(f"{PECK} --dice 1,1")["plucked"] == 4
    assert "* sharp" in cli.text("campaign rulings c")
    cli.text("campaign edit c settings rulings.sting=MILD")
    assert cli.json("campaign show c settings")["values"]["rulings"] == {"sting": "mild"}


def test_files(cli):
    Path("cia.toml").write_text('game = "toy"\nname = "Cia"')
    cli.text("campaign new n --game toy")
    assert cli.json("campaign import n cia.toml")["added"] == ["Cia"]
    assert cli.json("campaign backup n") == {"file": "n.backup-1", "game": "toy"}
    cli.text("campaign export n n.json")
    assert cli.json("campaign export n") == json.loads(Path("n.json").read_bytes())
    cli.text("campaign restore n.json m")
    assert cli.json("campaign show m") == cli.json("campaign show n") == cli.json("campaign show n.backup-1")


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("toy peck --actor Bo", "--actor works only in a campaign"),
        ("toy peck --pause", "--pause works only in a campaign"),
        ("toy swim --actor Bo", "Add --campaign FILE"),
        ("roll d6 --actor Bo", "Add --campaign FILE"),
        ("toy peck --campaign c --actor Bo", "(--target)"),
        ("toy peck --campaign c --actor Boo --target Bo", "Did you mean “Bo”"),
        ("toy pek --campaign c", "Did you mean “peck”"),
        ("toy note --campaign missing --text Hi", "no campaign at missing"),
        (f"{catalog.GAME_IDS[0]} note --campaign c --text Hi", "campaign of Ducks"),
        (f"campaign demo c --game {catalog.GAME_IDS[0]}", "campaign of Ducks"),
        (f"{PECK} --pause --auto", "Choose one"),
        (f"{PECK} --odds --dice 1", "Leave out"),
        (f"{PECK} --dice 1,1,1", "left over"),
        ("toy swim --campaign c --actor Bo --odds", "no odds"),
        ("toy coins --campaign c --actor Bo --amount -1", "only 0"),
        ("campaign new c --game toy", "already exists"),
        ("campaign new n --game chess", "“chess” is unknown"),
        ("campaign new no/folder --game toy", "Check the path"),
        ("campaign import c missing.toml", "no file called missing.toml"),
        ("campaign edit c Bo feathers", "NAME=VALUE"),
        ("campaign edit c Bo fethers=1", "Did you mean “feathers”"),
        ("campaign edit c Bo fethers=", "fethers"),
        ("campaign edit c Bo pebbles.1=", "pebbles.1"),
        ("campaign edit c settings rulings.sting=blunt", "“blunt” is unknown"),
        ("campaign edit c pond swimmers=Cia", "“Cia” names nothing"),
        ("campaign answer c", "No roll is open"),
        ("campaign redo c", "nothing to redo"),
        ("campaign restore c n", "c is not"),
        ("campaign shwo c", "Did you mean “show”"),
    ],
)
def test_refusals_write_nothing(cli, line, said):
    before = Path("c").read_bytes()
    assert said in cli.refusal(line)
    assert (Path("c").read_bytes(), list(Path().iterdir())) == (before, [Path("c")])


def test_help_lists_the_kinds_apart(cli):
    rolls, actions = cli.text("toy --help").split("Campaign actions")
    assert ("peck" in rolls, "peck" in actions, "swim" in actions) == (True, False, True)
    assert "--target" in cli.text("toy peck --help")


@pytest.mark.parametrize("game_id", [*catalog.GAME_IDS, "toy"])
def test_every_command_has_flags_of_its_own(cli, game_id):
    game = catalog.game(game_id)
    shared = {"campaign", "pause", "odds", "dice", "physical", "seed", "auto", "ruling", "json", "help"}
    for key, command in commands_of(game, game.rules()).items():
        assert key not in game.listings
        assert not shared & command.model_fields.keys(), key
        if action := game.actions(game.rules()).get(key):
            assert action.model_fields.keys() <= command.model_fields.keys(), key
        assert "Usage" in cli.text(f"{game_id} {key} --help")


@pytest.mark.parametrize("game_id", [*catalog.GAME_IDS, "toy"])
def test_the_things_to_try_work_in_order(cli, game_id):
    lines = cli.json(f"campaign demo --game {game_id}")["things_to_try"]
    for line in lines:
        cli.text("", *shlex.split(line)[1:], *(["--seed", "1"] if "--campaign" in line else []))
    assert lines[0] in cli.text(f"campaign demo --game {game_id}")
    assert cli.json(f"campaign log {game_id}-demo.slagbord")["entries"][-1]["entry"]["kind"] == "undo"


@pytest.mark.parametrize(
    "words", [["roll", "d6"], ["omen", "check", "--base=2", "--json"], ["vern", "weapons"]]
)
def test_a_standalone_command_loads_no_campaign_code(words):
    script = f"import sys, slagbord.cli; assert not slagbord.cli.main({words}); print(*sys.modules)"
    ran = subprocess.run([sys.executable, "-c", script], capture_output=True, check=True)
    loaded = ran.stdout.splitlines()[-1].decode().split()
    assert "slagbord.cli" in loaded
    assert [name for name in loaded if "campaign" in name or "tabletop" in name] == []
