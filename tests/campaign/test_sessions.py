"""The clock, sessions, the log's search and the recap, in both games."""

import re
import shutil
from datetime import datetime
from pathlib import Path

import pytest

from slagbord.campaign.commands.summaries import WriteSummary
from slagbord.campaign.seats.recap import last_time
from slagbord.campaign.seats.search import Wanted, found_in_log
from slagbord.campaign.seats.sessions import sessions_of
from slagbord.campaign.storage import copies
from slagbord.campaign.visibility.sight import ANY_PLAYER, Sight
from slagbord.campaigns import create_campaign, open_campaign, restore_campaign
from slagbord.core.state.clock import clock_of
from slagbord.errors import InputError, RuleError
from slagbord.text import language
from slagbord.text.reports import plain_line
from slagbord.text.search import Words

LOCALES = Path(language.__file__).with_name("locales")


class Evening:
    def __init__(self, campaign):
        self.campaign, self.path = campaign, campaign.path
        self.at("03-01 19:00")
        self.do(
            "import", sheets=[{"name": "Åse", "coins": 50}, {"name": "Bo"}, {"name": "Ørn", "kind": "npc"}]
        )

    def at(self, time):
        self.campaign.now = lambda: datetime.fromisoformat(f"2126-{time}").astimezone()

    def do(self, command, /, **fields):
        return self.campaign.do(self.campaign.command(command)(**fields), seed=1)

    def clock(self):
        return str(clock_of(self.campaign.world()).reading.text)

    def sessions(self):
        return [(each.number, each.evening[5:]) for each in sessions_of(self.campaign)]

    def recap(self, name=None):
        told = last_time(
            self.campaign, name and (name if name == ANY_PLAYER else self.campaign.character(name).id)
        )
        return told and [*filter(None, [told.summary]), *(f"{each.topic}: {each.text}" for each in told.news)]


@pytest.fixture(params=["omen", "vern"])
def play(request, tmp_path):
    with create_campaign(tmp_path / "saga.slagbord", request.param) as campaign:
        yield Evening(campaign)


def test_setting_the_clock_passes_no_time_and_waiting_does(play):
    assert play.clock() == "Day 1, 08:00"
    play.do("condition", actor="Åse", name="Wet", minutes=90)
    play.do("clock", day=3, time="KVÄLL")
    play.do("scene", new=True)
    play.do("wait", hours=1)
    assert (play.clock(), play.campaign.character("Åse").conditions) == ("Day 3, 19:00", ["Wet"])
    play.do("wait", until="7.15")
    assert (play.clock(), play.campaign.character("Åse").conditions) == ("Day 4, 07:15", [])
    play.campaign.undo()
    assert (play.clock(), play.campaign.character("Åse").conditions) == ("Day 3, 19:00", ["Wet"])


def test_the_clock_refuses_what_it_cannot_do(play):
    for command, fields in [
        ("clock", {}),
        ("clock", {"time": "24:00"}),
        ("wait", {"hours": 1, "until": "night"}),
    ]:
        with pytest.raises(InputError):
            play.do(command, **fields)
    play.do("start-fight")
    with pytest.raises(RuleError, match="End the fight"):
        play.do("wait", hours=1)
    assert play.clock() == "Day 1, 08:00"


def test_evenings_divide_the_log_and_preparation_does_not(play):
    for time, command, fields in [
        ("03-01 20:00", "roll", {"expression": "d6"}),
        ("03-02 01:30", "coins", {"actor": "Åse", "amount": -3}),
        ("03-02 01:40", "roll", {"expression": "d6"}),
        ("03-04 12:00", "roll", {"expression": "d6", "hide": "secret"}),
        ("03-04 12:00", "import", {"sheets": [{"name": "Troll", "kind": "npc"}]}),
    ]:
        play.at(time)
        play.do(command, **fields)
    assert play.sessions() == [(1, "03-01")]
    assert play.recap() == ["spent: Åse: coins −3, now 47."]
    play.at("03-08 19:00")
    play.do("roll", expression="d6")
    assert (play.sessions(), play.recap()) == ([(1, "03-01"), (1, "03-08")], [])
    play.campaign.undo()
    play.do("new-session")
    assert (play.sessions(), len(play.recap())) == ([(1, "03-01"), (2, "03-08")], 1)
    play.campaign.undo()
    assert play.sessions() == [(1, "03-01")]


def test_each_session_keeps_a_backup_of_its_own(play):
    for command, fields in [("roll", {"expression": "d6"})] * 2 + [
        ("new-session", {}),
        ("note", {"text": "x"}),
    ]:
        play.do(command, **fields)
        copies.back_up_evening(play.campaign.database)
    kept = []
    for path in (play.path.parent / copies.BACKUP_FOLDER).iterdir():
        with open_campaign(path) as backup:
            kept.append(backup.log(1)[0].command)
    assert sorted(kept) == ["note", "roll"]


def test_each_reader_gets_a_recap_of_her_own(play, tmp_path):
    assert play.recap() is None
    for title, to in [("Map", ()), ("Letter", ("Åse",)), ("Slip", ())]:
        play.do("page", title=title, text="…")
        play.do("show-page", title=title, to=to)
    play.do("hide-page", title="Slip")
    play.do("coins", actor="Bo", amount=7)
    play.do("coins", actor="Ørn", amount=9)
    play.do("coins", actor="Åse", amount=-5)
    play.campaign.undo()
    play.do("damage", actor="Ørn", amount=25)
    play.campaign.do(WriteSummary(text="We won.", first=0, last=99))
    *shared, fell = play.recap(ANY_PLAYER)
    assert shared == ["We won.", "shown: Map", "found: Bo: coins +7, now 7."]
    assert fell.startswith("fell: Ørn")
    assert play.recap("Bo") == [*shared, fell]
    assert play.recap("Åse") == [*shared[:2], "shown: Letter", shared[2], fell]
    assert "shown: “Letter” is shown to Åse." in play.recap()
    play.campaign.export(tmp_path / "saga.json")
    with restore_campaign(tmp_path / "saga.json", tmp_path / "again.slagbord") as again:
        assert last_time(again, None) == last_time(play.campaign, None)


def test_two_summaries_written_at_once_are_both_kept(play):
    for text in ("The bridge fell.", "Bo was brave."):
        play.campaign.do(WriteSummary(text=text, expected="", first=0, last=99))
    assert play.recap() == ["The bridge fell.\nBo was brave."]
    play.campaign.do(WriteSummary(text="", first=0, last=99))
    assert play.recap() is None


@pytest.mark.parametrize("game", ["omen", "vern"])
def test_an_old_campaign_has_a_recap_and_every_word_of_its_log_is_found(game, tmp_path):
    path = shutil.copy(Path(__file__).parents[1] / f"frozen/format-1/campaigns/{game}.slagbord", tmp_path)
    with open_campaign(path) as campaign, language.speaking({"omen": "sv", "vern": "nb"}[game]):
        assert any(line.topic == "routine" for each in campaign.log(None) for line in each.report.lines)
        assert last_time(campaign, None).session.played
        for entry, seen in found_in_log(campaign, Sight(None), Wanted()):
            words = Words(
                " ".join([language.say(seen.title), *map(plain_line, seen.lines[-1:])]).upper()[:200]
            )
            only = Wanted(words, first=entry.number, last=entry.number)
            assert [each.entry for each in found_in_log(campaign, Sight(None), only)] == [entry]


@pytest.mark.parametrize("others", [0, 9])
def test_a_chest_that_is_opened_again_is_news_only_for_what_it_gained(play, others):
    for number in range(others):
        play.do("chest", name=f"Sack {number}", coins=1)
        play.do("open-chest", chest=f"Sack {number}")

    def reopen(**added):
        play.do("open-chest", chest="Box", close=True)
        play.do("chest", name="Box", **added)
        play.do("open-chest", chest="Box")

    play.do("chest", name="Box", item=("3 Järn", "Key"), coins=9)
    play.do("open-chest", chest="Box")
    play.do("chest", name="Box", coins=2)
    iron = {"omen": "Iron", "vern": "Järn"}[play.campaign.game.id]
    told = [f"found: Box: 9 coins, 3 × {iron}, Key.", "found: Box: 2 coins."]
    reopen()
    assert play.recap("Bo")[others:] == told
    reopen(item=("2 Järn", "Ring"), coins=4)
    told.append(f"found: Box: 4 coins, 2 × {iron}, Ring.")
    play.do("take", actor="Bo", chest="Box", item="Järn", count=1)
    reopen()
    assert play.recap("Bo")[others:] == play.recap()[others:] == told
    play.do("take", actor="Bo", chest="Box", everything=True)
    play.do("chest", name="Box", item=("Key",))
    play.do("open-chest", chest="Box")
    assert play.recap("Bo")[others:] == [*told, "found: Box: Key."]


def test_no_translation_makes_one_word_of_its_own_letters_and_an_argument():
    """A search looks for a run of letters in a message and in its arguments apart. Dice have digits."""
    for catalogue in LOCALES.glob("*/*/*.po"):
        text = re.sub(r"\\[nt]|\}d\{", " ", catalogue.read_text(encoding="utf-8"))
        assert re.findall(r"\}[^\W\d]+|[^\W\dd]\{", text) == []


def test_the_command_line_searches_filters_and_recaps(play, cli):
    def titles(flags, *more):
        return [each["title"] for each in cli.json(f"campaign log {play.path} {flags}", *more)["entries"]]

    play.do("note", text='En "RÄV" på\nØYA', actor="Bo")
    play.do("new-session")
    play.do("start-fight")
    turn = {"omen": ("next-turn", {}), "vern": ("declare", {"action": "wait"})}[play.campaign.game.id]
    if play.campaign.game.id == "vern":
        play.do("initiative")
    routine = str(play.do(turn[0], **turn[1]).report.title)
    play.do("coins", actor="Åse", amount=-4)
    assert titles("--search", "øya ra\N{COMBINING DIAERESIS}v") == ["Bo: Write a note"]
    assert titles("--search", "rav") == titles("--search räv --character åse") == []
    assert titles("--search räv --session 2") == []
    assert routine in titles("--session 2 --routine")
    assert titles("--session 2") == [each for each in titles("--session 2 --routine") if each != routine]
    assert "2126-03-01" in cli.refusal(f"campaign log {play.path} --session 9")
    assert "at most 200" in cli.refusal(f"campaign log {play.path} --search", "x" * 201)
    assert "It rained." in cli.text(f"campaign recap {play.path} --summary", "It rained.")
    told = cli.json(f"campaign recap {play.path} --players")
    assert (told["session"], told["summary"], told["spent"]) == (2, "It rained.", ["Åse: coins −4, now 46."])
    assert cli.json(f"campaign recap {play.path} --session 1")["summary"] == ""
