import random
from contextlib import suppress

import pytest

from slagbord.campaigns import (
    AddCharacters,
    Coins,
    Condition,
    Edit,
    FreeRoll,
    Note,
    RemoveCharacter,
    SetRuling,
    open_campaign,
    restore_campaign,
)
from slagbord.errors import InputError, RuleError
from tests.campaign.toy import Peck, Swim, duck, state
from tests.campaigns import unsynced

PECK = Peck(actor="Åsa", target="Bo")


def test_undo_restores_and_does_not_invert(path):
    with open_campaign(path) as campaign:
        before = state(campaign)
        campaign.do(PECK, dice=[5, 5])
        after = state(campaign)
        assert (duck(campaign, "Bo").feathers, duck(campaign, "Bo").conditions) == (0, ["cold"])
    with open_campaign(path) as campaign:
        campaign.undo()
        assert (duck(campaign, "Bo").feathers, duck(campaign, "Åsa").beak) == (3, 9)
        assert state(campaign) == before
    with open_campaign(path) as campaign:
        campaign.random = None
        campaign.redo()
        assert state(campaign) == after
        assert [entry.kind for entry in campaign.log()] == ["action", "action", "undo", "redo"]


def test_each_undo_goes_further_back_and_a_new_action_ends_redo(campaign):
    for amount in (1, 10, 100):
        campaign.do(Coins(actor="Bo", amount=amount))
    seen = []
    for step in (campaign.undo, campaign.undo, campaign.redo):
        step()
        seen.append(duck(campaign, "Bo").coins)
    assert seen == [11, 1, 11]
    campaign.do(Coins(actor="Åsa", amount=1))
    with pytest.raises(RuleError, match="nothing to redo"):
        campaign.redo()
    assert [campaign.undo().target for _ in range(4)] == [8, 3, 2, 1]
    with pytest.raises(RuleError, match="nothing left"):
        campaign.undo()


def test_an_older_action_is_undone_only_if_its_fields_are_unchanged(campaign):
    paid = campaign.do(Coins(actor="Bo", amount=5))
    first = campaign.do(PECK, dice=[1, 1])
    campaign.do(PECK, dice=[1, 1])
    campaign.undo(paid.number)
    assert (duck(campaign, "Bo").coins, duck(campaign, "Bo").feathers) == (0, 0)
    before = campaign.export()
    for number, said in ((first.number, "later action"), (paid.number, "stands"), (10**30, "stands")):
        with pytest.raises(RuleError, match=said):
            campaign.undo(number)
    assert campaign.export() == before


def test_undo_removes_nobody_who_is_still_named(campaign):
    added = campaign.do(AddCharacters(sheets=({"name": "Cia"},)))
    campaign.do(Swim(actor="Cia"))
    with pytest.raises(RuleError, match="first"):
        campaign.undo(added.number)


def test_undo_brings_back_no_mention_of_someone_who_is_gone(campaign):
    campaign.do(Swim(actor="Bo"))
    emptied = campaign.do(Edit(document="pond", changes={"swimmers": []}))
    campaign.do(RemoveCharacter(actor="Bo"))
    with pytest.raises(RuleError, match="later action"):
        campaign.undo(emptied.number)


def test_an_older_action_is_not_undone_over_later_ones_that_ended_on_the_same_value(campaign):
    first = campaign.do(Coins(actor="Bo", amount=5))
    campaign.do(Coins(actor="Bo", amount=-5))
    campaign.do(Coins(actor="Bo", amount=5))
    with pytest.raises(RuleError, match="later action"):
        campaign.undo(first.number)
    assert duck(campaign, "Bo").coins == 5


def test_undo_makes_no_namesakes(campaign):
    renamed = campaign.do(Edit(actor="Bo", changes={"name": "Bosse"}))
    campaign.do(AddCharacters(sheets=({"name": "bo"},)))
    with pytest.raises(RuleError, match="later action"):
        campaign.undo(renamed.number)


def test_a_refused_action_changes_nothing_and_can_be_overridden(campaign):
    campaign.do(Edit(actor="Åsa", changes={"beak": 0}))
    before = campaign.export()
    with pytest.raises(RuleError, match="blunt"):
        campaign.do(PECK)
    with pytest.raises(InputError, match="left over"):
        campaign.do(Peck(actor="Bo", target="Åsa"), dice=[1, 1, 1])
    assert campaign.export() == before
    entry = campaign.do(Peck(actor="Åsa", target="Bo", override="She is cross"))
    assert "She is cross" in str(entry.report.lines[0].text)


def any_command(chance):
    actor, target = chance.choices(["Åsa", "Bo", "Cia", "Dag"], k=2)
    return chance.choice(
        [
            Peck(actor=actor, target=target),
            Peck(actor=actor, target=target, force=2),
            Swim(actor=actor),
            Coins(actor=actor, amount=chance.randint(-5, 9)),
            Condition(actor=actor, name="wet", remove=chance.random() < 0.5),
            FreeRoll(expression="4d6kh3"),
            Edit(actor=actor, changes={"feathers": chance.randint(0, 40), "pebbles.1": "grey"}),
            Edit(actor=actor, changes={"name": target}),
            Edit(document="pond", changes={"ripples": 0}),
            AddCharacters(sheets=({"name": actor},), replace=chance.random() < 0.5),
            RemoveCharacter(actor=actor),
            SetRuling(name="sting", option=chance.choice(["mild", "sharp"])),
        ]
    )


@pytest.mark.parametrize("seed", range(6))
def test_random_play(campaign, seed, tmp_path):
    chance = campaign.random = random.Random(seed)
    unsynced(campaign)
    start = campaign.export()["documents"]
    for _ in range(120):
        rolls, draw = campaign.open_rolls(), chance.random()
        with suppress(RuleError, InputError):
            if draw < 0.2 and rolls:
                campaign.answer(chance.choice(rolls).number, choice=chance.choice([None, "again"]))
            elif draw < 0.3 and campaign.log(1)[0].number > 1:
                campaign.undo(chance.randint(2, campaign.log(1)[0].number))
            elif draw < 0.35:
                campaign.redo()
            else:
                campaign.do(any_command(chance), ask=chance.random() < 0.5, physical=chance.random() < 0.3)
    export = campaign.export(tmp_path / "export.json")
    with restore_campaign(tmp_path / "export.json", tmp_path / "restored") as restored:
        assert restored.export() == export
        assert (state(restored), restored.log(None)) == (state(campaign), campaign.log(None))
    for roll in campaign.open_rolls():
        campaign.cancel(roll.number)
    standing = sum(entry.kind == "action" and not entry.undone for entry in campaign.log(None)) - 1
    assert standing > 20
    for _ in range(standing):
        campaign.undo()
    assert campaign.export()["documents"] == start
    for _ in range(standing):
        campaign.redo()
    assert campaign.export()["documents"] == export["documents"]


@pytest.mark.parametrize(
    "leave_no_trace",
    [
        lambda campaign: (campaign.do(PECK, dice=[5, 5]), campaign.undo()),
        lambda campaign: campaign.do(PECK.model_copy(update={"hide": "dummy"}), dice=[5, 5]),
        lambda campaign: campaign.cancel(campaign.do(PECK, dice=[5], physical=True).number),
        lambda campaign: (campaign.do(RemoveCharacter(actor="Bo")), campaign.undo()),
    ],
    ids=["undone", "dummy", "cancelled", "removed"],
)
def test_what_was_not_kept_does_not_reach_the_next_action(path, leave_no_trace):
    with open_campaign(path) as campaign:
        campaign.do(Note(text="Before"))
        before = state(campaign)
        leave_no_trace(campaign)
        assert campaign.do(Note(text="After")).changes == {}
        assert state(campaign) == before
