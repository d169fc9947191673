"""What every action of every game must do in a campaign."""

from random import Random

import pytest

from slagbord import catalog
from slagbord.campaigns import Entry, OpenRoll, create_campaign, open_campaign, restore_campaign
from slagbord.errors import InputError, SlagbordError
from tests.campaigns import unsynced
from tests.conformance.random_play import play_something
from tests.ids import with_plain_ids
from tests.scenes import VERN_MID_ROUND_WITH_A_SPELL_PENDING, VERN_REST_OF_THAT_ROUND, played

MOST_PASSES = 30
OPENINGS = {"vern": [*VERN_MID_ROUND_WITH_A_SPELL_PENDING, *VERN_REST_OF_THAT_ROUND]}
# What the walk reaches only by luck: it uses up doses, replaces the house rules and seldom empties a bow.
PAGES = ["page --title Karta --text Norr", "show-page --title Karta --screen", "clear-screen"]
PAGES += ["hide-page --title Karta"]
AFTER_THE_OPENING = {
    "omen": [
        "dose --actor Eir --extract Medicin",
        "lock --name Valvet --hidden",
        "show-lock --lock Valvet",
        "fight-action --actor Hövding --action rally",
        "ranged --actor Tyra --target Rövare --override Ambush",
        "load --actor Tyra --override Ambush",
        "end-fight",
        "rest",
        "sail --ship knarr --hours 1",
    ],
    "vern": [
        "give --actor Ulf --item Tau",
        "use-up --actor Ulf --item Tau",
        "end-fight",
        "repair --actor Ragna",
        "drop --actor Ulf --weapon Kortsverd",
        "pick-up --actor Ulf --weapon Kortsverd",
        "wait --hours 1",
        "position --actor Ulf --at 0",
        "move --actor Ulf --at 2",
    ],
}
# A command that plays a group's own action has nothing to play without one.
HOUSE_RULES = {"omen": '[omen.fight_actions.rally]\nname = "Stridsrop"\ncost = 1'}


@pytest.fixture(params=catalog.GAME_IDS)
def campaign(request, tmp_path):
    with create_campaign(tmp_path / "played.slagbord", request.param, demo=True) as created:
        unsynced(created)
        if house := HOUSE_RULES.get(request.param):
            created.set_house_rules(house)
        rulings = created.world().rules.tables.rulings.values()
        created.set_rulings({each.id: list(each.options)[-1] for each in rulings if each.status == "draft"})
        yield created


def state(campaign):
    return campaign.show().to_json()


def reloaded(campaign):
    with open_campaign(campaign.path) as again:
        return state(again)


def check_odds(campaign, command, before):
    try:
        odds = campaign.odds(command)
    except InputError:
        assert command.id not in campaign.game.actions(campaign.world().rules), "a roll must have odds"
    else:
        assert all(sum(chance for _, chance in measure.rows()) == 1 for measure in odds.measures)
    assert state(campaign) == before


def check_conformance(campaign, command, entry, before):
    after = state(campaign)
    assert reloaded(campaign) == after
    campaign.undo()
    assert state(campaign) == before
    check_odds(campaign, command, before)
    faces = [face for draw in entry.to_json()["dice"] for face in draw["faces"]]
    typed = campaign.do(command, dice=faces, physical=True)
    assert isinstance(typed, Entry)
    assert all(all(draw["typed"]) for draw in typed.to_json()["dice"])
    assert typed.report.data == entry.report.data
    assert with_plain_ids(state(campaign)) == with_plain_ids(after)


def test_every_action_rolls_takes_typed_dice_gives_odds_applies_undoes_and_is_saved(campaign):
    random, commands = Random(1), campaign.commands()
    unproven = set(commands)
    opening = OPENINGS.get(campaign.game.id) or campaign.game.tabletop.demo().things_to_try
    for line in (*opening, *AFTER_THE_OPENING.get(campaign.game.id, ()), *PAGES):
        before, (last,) = state(campaign), campaign.log(1)
        assert played(campaign, line), line
        if (entry := campaign.log(1)[0]) != last:
            check_conformance(campaign, commands[entry.command](**entry.input), entry, before)
            unproven.discard(entry.command)
    for _ in range(MOST_PASSES):
        for command_id in random.sample(list(commands), len(commands)):
            # Removals are few, or the cast and its gear would run out.
            if command_id not in unproven and (command_id in ("remove", "loot") or random.random() < 0.5):
                continue
            before = state(campaign)
            done = play_something(campaign, commands[command_id], random, 40 if command_id in unproven else 4)
            if done and command_id in unproven:
                check_conformance(campaign, *done, before)
                unproven.remove(command_id)
        if not unproven:
            break
    assert unproven == set()


def finish(campaign, step, random):
    """Answer at random. Returns None if the roll could not go on and was cancelled."""
    while isinstance(step, OpenRoll):
        options = getattr(step.question, "options", None)
        try:
            step = campaign.answer(
                step.number, choice=options and random.choice(options).key, seed=random.getrandbits(32)
            )
        except SlagbordError:
            campaign.cancel(step.number)
            return None
    return step


@pytest.mark.parametrize("seed", range(3))
def test_any_play_undoes_to_its_start_redoes_to_its_end_and_survives_export(campaign, seed, tmp_path):
    random, models = Random(seed), list(campaign.commands().values())
    states = [state(campaign)]
    while len(states) <= 50:
        model = random.choice([each for each in models if each.id != "remove" or random.random() < 0.2])
        done = play_something(campaign, model, random, 4, ask=True, physical=random.random() < 0.3)
        if done and finish(campaign, done[1], random):
            states.append(state(campaign))
    assert states[-1] != states[0]
    for earlier in reversed(states[:-1]):
        campaign.undo()
        assert state(campaign) == earlier
    for _ in states[1:]:
        campaign.redo()
    assert state(campaign) == states[-1]
    export = campaign.export(tmp_path / "export.json")
    with restore_campaign(tmp_path / "export.json", tmp_path / "restored.slagbord") as restored:
        assert state(restored) == states[-1]
        assert restored.export() == export
