from contextlib import ExitStack

import pytest

from slagbord.campaign.seats.views import table_view
from slagbord.campaigns import AddCharacters, create_campaign
from slagbord.omen.tabletop.views.workshop import workshop

ADA = {
    "name": "Ada",
    "combat": 4,
    "experience": 2,
    "skills": "Hantverk",
    "weapons": [{"name": "Svärd", "bonus": 3, "material": "Järn", "wear": 1}, "Jaktbåge +2"],
    "items": [{"name": "Grovhantverkspaket", "bonus": 2, "material": "Järn", "weight": "heavy"}],
    "materials": "2 Järn",
}
BO = {"name": "Bo", "kind": "npc", "health": 30}
WOLF = {"name": "Varg", "kind": "monster", "hidden": True, "health": 30}


class Seats:
    def __init__(self, campaign):
        self.campaign = campaign
        self.ada = campaign.world().find("Ada").id

    def do(self, command, /, **fields):
        self.campaign.do(self.campaign.commands()[command](**fields), seed=1)
        return self

    def view(self, player):
        return table_view(self.campaign, player)

    def workshop(self):
        world = self.campaign.world(self.ada)
        return workshop(world, world.find("Ada"), self.ada)

    def all_that_ada_sees(self):
        view = self.view(self.ada)
        return view.characters, view.board, view.sheet, self.workshop()


@pytest.fixture
def lay(tmp_path_factory):
    with ExitStack() as opened:

        def lay(*others):
            campaign = opened.enter_context(create_campaign(tmp_path_factory.mktemp("c") / "c.db", "omen"))
            campaign.do(AddCharacters(sheets=[ADA, *others]))
            return Seats(campaign)

        yield lay


def test_secrets_leave_a_players_view_as_it_is(lay):
    plain = lay(BO).do("lock", name="Kistan", difficulty="easy").do("start-fight", order=("Ada", "Bo"))
    secret = lay(
        BO
        | {"health": 50, "combat": 9, "count": 4, "side": "party", "bleeding": 1, "complication_points": 2},
        WOLF | {"bleeding": 2},
    )
    secret.do("lock", name="Kistan", trap=True).do("sneak", actor="Varg")
    secret.do("dose", actor="Varg", target="Ada", extract="poison", override="In the soup", hide="secret")
    secret.do("start-fight", order=("Ada", "Varg", "Bo"))
    assert secret.all_that_ada_sees() == plain.all_that_ada_sees()
    board = secret.view(None).board
    assert [each.name for each in board.fight.order] == ["Ada", "Varg", "Bo"]
    assert (board.locks[0].name, board.stretch.name, len(board.clocks)) == ("Kistan", "Varg", 3)


def test_a_hidden_fighter_is_in_no_melee_turn_or_free_attack(lay):
    seats = lay(BO, WOLF).do("start-fight", order=("Varg", "Ada", "Bo"))
    seats.do("move", actor="Varg", to="Ada").do("aim", actor="Varg")
    assert [each.name for each in seats.view(None).board.fight.order[1].free_attacks] == ["Varg"]
    view = seats.view(seats.ada)
    assert view.board.fight.turn == seats.ada
    assert "Varg" not in view.board.model_dump_json() + view.sheet.model_dump_json()
    others = seats.do("next-turn").view(seats.ada).sheet.moves.others
    assert "Dra sig ur" not in [str(each.title) for each in others]


def test_what_is_offered_is_what_the_rules_allow(lay):
    seats = lay(BO).do("start-fight", order=("Ada", "Bo")).do("melee", actor="Ada", target="Bo")
    moves = seats.view(seats.ada).sheet.moves
    sword, bow = moves.attacks
    assert (sword.hindrance, [each.name for each in sword.targets]) == (None, ["Bo"])
    assert (str(bow.hindrance), bow.can_load) == ("A shot needs a loaded weapon.", False)
    assert [str(each.title) for each in moves.others if each.hindrance] == ["Motvärn"]
    for move in (each for each in moves.others if not each.hindrance):
        seats.do(move.command, actor="Ada", **move.values).campaign.undo()
    moves = seats.do("next-turn").view(seats.ada).sheet.moves
    assert (moves.attacks, moves.others) == ((), ())
    assert str(moves.waiting) == "It is the turn of Bo, not of Ada."


def test_the_workshop_gives_prices_time_odds_and_what_is_missing(lay):
    seats = lay()

    def sword(weight):
        wanted = {"item": "melee-weapon", "weight": weight, "material": "iron"}
        return next(job for job in seats.workshop().craft if job.values == wanted)

    assert [str(each) for each in sword("light").lacks] == ["Needs fire."]
    seats.do("scene", fire=True)
    # Erfarenhetsbonus 2 and a kit of 2 against Motstånd 9, and an Utfall of 10 makes something.
    made = sum(one + other + 4 - 9 >= 10 for one in range(1, 11) for other in range(1, 11))
    assert (sword("light").price, sword("light").chance) == (8, made / 100)
    assert [str(each) for each in sword("heavy").lacks] == ["Needs 2 more of the material."]
    assert [str(job.title) for job in seats.workshop().repair if not job.lacks] == ["Svärd"]
    assert all(job.lacks for job in seats.workshop().brew)
    promised = str(sword("light").time)
    seats.do("craft", actor="Ada", **sword("light").values)
    assert str(seats.view(seats.ada).board.clocks[0].text).endswith(f"{promised} left")
