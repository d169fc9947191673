import pytest

from slagbord.campaign.seats.actions import answer_seen
from slagbord.campaign.seats.odds import odds_view
from slagbord.campaign.seats.views import log_view, seen, sheet_view, table_view
from slagbord.campaign.visibility.sight import lines_in_sight
from slagbord.campaigns import AddCharacters, Edit, FreeRoll, Note, open_campaign
from slagbord.core.actions.report import Line
from slagbord.core.model import Model
from slagbord.core.state.views import Glance, Meter, Views
from slagbord.dice.live import Landed
from slagbord.errors import AccessError, InputError, RuleError
from slagbord.messages import msg, verbatim
from tests.campaign.toy import TOY, Peck, duck


class Shown(Model):
    waiting: tuple[str, ...] = ()
    feathers: int = 0


VIEWS = Views(
    glance=lambda world, who, numbers: Glance(
        meters=(Meter(label=verbatim("Feathers"), value=who.feathers, most=1000),) * numbers
    ),
    board=lambda world, player: Shown(waiting=tuple(world.waiting)),
    sheet=lambda world, who, player: Shown(feathers=who.feathers),
)


@pytest.fixture
def asa(campaign, monkeypatch):
    monkeypatch.setattr(type(TOY), "views", VIEWS)
    others = {"name": "Swan", "kind": "npc"}, {"name": "Fox", "kind": "npc", "hidden": True}
    campaign.do(AddCharacters(sheets=others))
    return duck(campaign, "Åsa").id


def test_a_player_sees_the_partys_numbers_and_only_the_names_of_others(campaign, asa):
    def meters(player):
        return {card.name: len(card.glance.meters) for card in table_view(campaign, player).characters}

    assert meters(asa) == {"Åsa": 1, "Bo": 1, "Swan": 0}
    assert meters(None) == {"Åsa": 1, "Bo": 1, "Swan": 1, "Fox": 1}
    assert sheet_view(campaign, asa, asa).feathers == 30
    with pytest.raises(AccessError):
        sheet_view(campaign, duck(campaign, "Bo").id, asa)


def test_a_view_is_made_once_and_again_when_another_program_writes(campaign, asa):
    first = table_view(campaign, asa)
    assert table_view(campaign, asa) is first
    with open_campaign(campaign.path) as other:
        other.do(Edit(actor="Åsa", changes={"feathers": 7}))
    assert table_view(campaign, asa).sheet.feathers == 7


def test_paging_counts_only_what_the_seat_sees(campaign, asa):
    for number in range(6):
        campaign.do(Note(text=str(number), hide="secret" if number % 2 else None))
    page = log_view(campaign, asa, skip=1, limit=2)
    assert [(entry.number, str(entry.lines[0].text)) for entry in page] == [(None, "2"), (None, "0")]
    assert [str(entry.lines[0].text) for entry in log_view(campaign, None, 1, 2)] == ["4", "3"]


def test_an_undo_is_seen_by_those_who_saw_the_action(campaign, asa):
    campaign.do(Note(text="told"))
    campaign.do(Note(text="untold", hide="secret"))
    before = table_view(campaign, asa)
    campaign.undo()
    assert table_view(campaign, asa) == before
    campaign.undo()
    assert [(entry.kind, entry.undone) for entry in log_view(campaign, asa, 0, 2)] == [
        ("undo", False),
        ("action", True),
    ]


def test_what_a_character_did_while_hidden_stays_hidden(campaign, asa):
    log = log_view(campaign, asa)
    campaign.do(FreeRoll(actor="Fox", expression="1d6"))
    campaign.do(Edit(actor="Fox", changes={"hidden": False}))
    view = table_view(campaign, asa)
    assert "Fox" in [card.name for card in view.characters]
    assert view.log == log


def test_a_secret_open_roll_does_not_show_its_actor_as_waiting(campaign, asa):
    before = table_view(campaign, asa)
    campaign.do(Peck(actor="Åsa", target="Bo", hide="secret"), ask=True)
    assert table_view(campaign, asa) == before
    assert table_view(campaign, None).board.waiting == (asa,)


def test_guessing_a_hidden_name_confirms_nothing(campaign, asa):
    note = seen(campaign, campaign.do(Note(actor=asa, text="Fox"), player=asa), asa)
    assert [str(line.text) for line in note.lines] == ["Fox"]
    with pytest.raises(InputError) as refusal:
        odds_view(campaign, Peck(actor=asa, target="Fo"), asa)
    assert "Fox" not in str(refusal.value)


def test_a_refusal_that_names_a_hidden_character_is_reworded(campaign, asa, monkeypatch):
    def refuse(_, world, run):
        raise RuleError(msg("{name} acts first.", name=world.find("Fox").name))

    monkeypatch.setattr(Peck, "play", refuse)
    with pytest.raises(RuleError, match="Ask the game master"):
        campaign.do(Peck(actor=asa, target="Bo"), player=asa)


def test_odds_are_exact_only_where_nothing_is_hidden(campaign, asa):
    assert odds_view(campaign, Peck(actor=asa, target="Bo"), asa)["plucked"].probability(7) * 6 == 1
    assert odds_view(campaign, Peck(actor=asa, target="Swan"), asa).measures == ()
    assert odds_view(campaign, Peck(actor=asa, target="Swan"), None).measures != ()


def test_a_player_cannot_type_dice_that_were_not_asked_for(campaign, asa):
    question = seen(campaign, campaign.do(Peck(actor=asa, target="Swan"), ask=True, player=asa), asa)
    with pytest.raises(InputError, match="not for dice"):
        answer_seen(campaign, question.key, choice="again", dice=[6], player=asa)


def test_a_masked_line_keeps_only_its_words():
    die = Landed(sides=6, value=4, typed=False)
    line = Line(kind="total", text=verbatim("Sum"), value=9, dice=(die,), tone="bad", audience="masked")
    assert lines_in_sight([line]) == (Line(kind="total", text=verbatim("Sum"), audience="masked"),)
