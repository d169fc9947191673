"""The builder makes characters, later changes are proposals, and experience is counted."""

import re
from fractions import Fraction

import pytest

from slagbord import catalog
from slagbord.campaign.adventure.wishes import Proposals, Wish, blank, granted
from slagbord.campaign.commands.building import AnswerProposal, Build, Propose
from slagbord.campaign.seats.common_rolls import chances_of
from slagbord.campaign.world import GameWorld
from tests.web import phones, tables

in_both_games = pytest.mark.parametrize("game", tables.CAST)

SCORE = {"omen": ("combat", "Kamp"), "vern": ("might", "Makt")}
WEAPON = {"omen": ("Dolk", "Dolk"), "vern": ("dagger", "Dolk")}
HOUSE = {
    "omen": """
        [omen.attributes.luck]
        name = "Tur"
        [omen.skills.knack]
        name = "Knep"
        effects = [{ on = "any-roll", bonus = 1 }]
        [omen.weapons.pike]
        name = "Pik"
        bonus = 4
        [omen.skills.brutal]
        removed = true""",
    "vern": """
        [vern.tests.luck]
        name = "Tur"
        attribute = "luck"
        [vern.talents.knack]
        name = "Knep"
        effects = [{ on = "any-roll", bonus = 1 }]
        [vern.weapons.pike]
        name = "Pik"
        category = "normal"
        hands = 2
        attributes = ["might"]
        die = 8
        rarity = "common"
        [vern.weapons.halberd]
        removed = true""",
}


def build(table, seat, form):
    return phones.send(table, seat, "/table/builder", form).json()


def weapons_of(table, name):
    return [each["name"] for each in table.campaign.character(name).shown(table.campaign.rules())["weapons"]]


def decide(table, **form):
    mark = table.campaign.world().get(Proposals).of[table.me].wish.mark
    return phones.send(table, None, "/table/proposals", {"actor": table.me, "seen": mark, **form}).json()


@in_both_games
def test_every_ready_made_character_has_the_chances_of_its_rules(game):
    found = catalog.game(game)
    world = GameWorld(found, found.rules(), {})
    made = [
        granted(
            world,
            blank(world, "Ny"),
            Wish(scores=each.scores, gained={k: v[::-1] for k, v in each.wares.items()}),
        )
        for each in found.builder(world).ready_made
    ]
    chances = [chances_of(world, each) for each in made]
    assert all(len(each) >= 5 for each in chances)
    assert made[1].shown(world.rules)["weapons"][0]["name"] in ("Krigsbåge", "Kortbue")
    # OMEN: Kamp 5, Närkamp 2 and Svärd 3 against 6 need 6 on 2T10. Vern: Makt 2 needs 10 on a d20.
    assert chances[0][0].chance == {"omen": Fraction(90, 100), "vern": Fraction(11, 20)}[game]


def test_two_phones_choose_one_name_and_a_second_try_makes_nothing(served, game):
    anna, bo = phones.admitted(served, "Anna"), phones.admitted(served, "Bo")
    form = {"name": "Åsa", SCORE[game][0]: "3", "gain.weapons": WEAPON[game][0]}
    assert build(served, anna, form) == build(served, anna, form) == {"go": "/table"}
    refused = build(served, bo, form | {"name": "åsa"})
    assert (refused["field"], "already a character called Åsa" in refused["problem"]) == ("name", True)
    build(served, bo, form | {"name": "Ylva"})
    for seat, name in ((anna, "Åsa"), (bo, "Ylva")):
        made = served.campaign.character(name)
        assert (served.view(seat)["player"], getattr(made, SCORE[game][0])) == (made.id, 3)
        assert weapons_of(served, name) == [WEAPON[game][1]]
    served.campaign.undo()
    assert "has left the campaign" in served.get(bo, "/door").text


@pytest.mark.parametrize("game", ["omen"])
def test_bad_choices_are_refused_beside_their_fields(served, game):
    anna, score, before = phones.admitted(served, "Anna"), SCORE[game][0], served.campaign.export()
    bad = [("name", ""), ("name", "x" * 81), (score, "two"), (score, "101"), ("gain.armour", "cardboard")]
    for field, value in [*bad, ("gain.weapons", [WEAPON[game][0]] * 51)]:
        form = {"name": "Åsa", field: value}
        assert build(served, anna, form)["field"] == field.removeprefix("gain.")
        assert phones.send(served, anna, "/table/builder/odds", form).status_code == 200
    assert served.campaign.export() == before


@in_both_games
def test_house_rules_are_offered_and_count_in_the_odds(served, game):
    served.campaign.set_house_rules(re.sub(r"\n +", "\n", HOUSE[game]))
    anna, shelf = phones.admitted(served, "Anna"), {"omen": "gain.skills", "vern": "gain.talents"}[game]
    page = served.get(anna, "/table/builder").text
    assert all(word in page for word in ("Tur", "Knep", "Pik"))
    assert not re.search("Brutal|Hellebard", page)
    plain, helped = (
        phones.send(served, anna, "/table/builder/odds", form).text for form in ({}, {shelf: "knack"})
    )
    assert plain != helped
    build(served, anna, {"name": "Åsa", "attributes.luck": "2", shelf: "knack", "gain.weapons": "pike"})
    assert (served.campaign.character("Åsa").score("luck"), weapons_of(served, "Åsa")) == (2, ["Pik"])


@in_both_games
def test_a_proposal_waits_shows_what_changes_and_keeps_what_play_did_meanwhile(served, game):
    me, (score, label) = served.me, SCORE[game]
    before, had = served.campaign.character(me), weapons_of(served, me)
    was = getattr(before, score)
    form = {
        "character": me,
        score: was + 1,
        "gain.weapons": WEAPON[game][0],
        "lose.weapons": before.weapons[0].id,
    }
    build(served, me, form)
    assert served.campaign.character(me) == before
    shown = served.get(None, "/table").text
    assert f"<dt>{label}</dt><dd>{was} → {was + 1}</dd>" in shown
    assert f"− {had[0]}" in shown
    assert phones.send(served, me, "/table/proposals", {"actor": me}).status_code == 403
    assert "changed meanwhile" in decide(served, seen="another")["problem"]
    served.play(None, "coins", actor=me, amount=7)
    decide(served)
    after = served.campaign.character(me)
    assert (getattr(after, score), after.coins) == (was + 1, before.coins + 7)
    assert weapons_of(served, me) == [*had[1:], WEAPON[game][1]]
    assert "proposes changes" not in served.get(None, "/table").text


def test_a_declined_proposal_is_told_and_kept_until_it_is_discarded(served, game):
    me, before = served.me, served.campaign.character(served.me)
    assert build(served, me, {"character": me, "name": tables.CAST[game][1]})["field"] == "name"
    build(served, me, {"character": me, "name": "Nytt namn"})
    decide(served, decline="true")
    assert "declined your changes" in served.get(me, "/table/sheet").text
    assert 'value="Nytt namn"' in served.get(me, "/table/builder").text
    build(served, me, {"character": me})
    assert "declined" not in served.get(me, "/table/sheet").text
    assert served.campaign.character(me) == before


def test_players_edit_at_once_when_they_may_but_only_their_own_choices(served, game):
    me, path = served.me, f"/api/commands/{game}"
    assert served.post(me, f"{path}/set-editing", freely=True).status_code == 403
    served.play(None, "set-editing", freely=True)
    build(served, me, {"character": me, SCORE[game][0]: "9"})
    assert getattr(served.campaign.character(me), SCORE[game][0]) == 9
    assert (
        phones.send(served, me, "/table/builder", {"character": served.other, "name": "X"}).status_code == 403
    )
    assert "Nothing has changed" in build(served, me, {"character": me, "coins": "99"})["problem"]
    for command in (Build, Propose, AnswerProposal):
        assert "is unknown" in served.post(None, f"{path}/{command.id}").text
    assert served.get(me, f"/table/builder?character={served.foe}").status_code == 403


def test_vern_offers_plain_items_and_only_the_spells_that_are_meant_for_players(served):
    me = served.me
    served.play(None, "define-spell", name="Gnist", in_builder=True)
    served.play(None, "define-spell", name="Pest")
    dialog = served.get(None, "/table/do/define-spell?name=Gnist&in_builder=true").text
    assert re.search(r"in_builder[^>]*checked", dialog)
    page = served.get(me, "/table/builder").text
    assert ('value="Gnist"' in page, "Pest" in page) == (True, False)
    guessed, unheard = (
        build(served, me, {"character": me, "gain.spells": each}) for each in ("Pest", "Xyzq")
    )
    assert guessed["problem"] == unheard["problem"].replace("Xyzq", "Pest")
    build(served, me, {"character": me, "gain.spells": "Gnist", "items": "Tau, 3 fakler"})
    decide(served)
    sheet, page = served.campaign.character(me), served.get(me, "/table/builder").text
    assert sheet.spells[-1].name == "Gnist"
    assert [(each.name, each.count) for each in sheet.items[-2:]] == [("Tau", 1), ("fakler", 3)]
    assert ("Give up 3 × fakler" in page, 'value="Gnist"' in page) == (True, False)
    served.play(None, "define-spell", name="Gnist")
    assert "Gnist" not in served.get(served.other, "/table/builder").text


def test_experience_goes_to_one_or_to_the_party(served, game):
    served.play(None, "give-experience", amount=3)
    served.play(None, "give-experience", actor=served.me, amount=2)
    path = f"/api/commands/{game}/give-experience"
    assert served.post(None, path, amount=-4).status_code == 409
    assert served.post(served.me, path, actor=served.me, amount=1).status_code == 403
    points = [
        served.campaign.character(each).experience_points for each in (served.me, served.other, served.foe)
    ]
    assert points == [5, 3, 0]
    assert "Experience points <b>5</b>" in served.get(served.me, "/table/sheet").text
