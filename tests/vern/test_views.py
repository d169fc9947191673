import pytest

from slagbord.campaign.seats.views import sheet_view, table_view
from slagbord.campaigns import create_campaign


def seat(table, name):
    return table_view(table.campaign, table[name].id)


def offered(table, name):
    turn = seat(table, name).sheet.turn
    return turn.deeds or turn.choices


def test_players_see_nothing_of_the_game_masters_secrets(table, tmp_path):
    def views(table, hp, declared, lurker):
        table.edit("Banditt 1", {"base_hp": hp, "hit_difficulty": hp, "weapons.1.wear": hp % 2})
        table.edit("Banditt 2", {"spells": [{"name": lurker, "time": "round"}]})
        table.do("define-monster", name=lurker, hp=hp)
        table.do("spawn", template=lurker, hidden=True)
        table.do("start-fight", opponents=("Banditt 1", "Banditt 2", lurker))
        table.do("initiative", dice=[6, 1])
        table.do("declare", "Banditt 1", **declared)
        players = seat(table, "Siv")
        return (players.board, players.sheet, players.characters), table_view(table.campaign, None).board

    with create_campaign(tmp_path / "twin.db", "vern", demo=True) as campaign:
        one, other = views(table, 8, {}, "Draug"), views(type(table)(campaign), 15, {"text": "Flees"}, "Nøkk")
    assert one[0] == other[0]
    assert one[1] != other[1]


def test_a_monsters_pending_spell_is_the_game_masters_alone(table):
    table.do("learn", "Banditt 1", spell="Ildstorm")
    table.do("start-fight", players=("Ulf",), opponents=("Banditt 1",))
    table.do("initiative", dice=[6, 1])
    table.do("declare", "Ulf", action="wait")
    table.do("declare", spell="Ildstorm")
    table.do("cast", "Banditt 1")
    assert [each.spell for each in table_view(table.campaign, None).board.queue] == ["Ildstorm"]
    assert seat(table, "Ulf").board.queue == ()


def test_every_offered_declaration_is_accepted_as_it_is_worded(table):
    weapons = [
        "Langsverd",
        {"type": "Armbrøst", "loaded": False},
        {"type": "Kniv", "place": "ground"},
        "Kniv",
    ]
    table.add(name="Tor", weapons=[*weapons, {"type": "Dolk", "durability": 0}], spells=["Gnist"])
    table.do("start-fight")
    table.do("initiative", dice=[6, 1])
    moves = offered(table, "Tor")
    assert [str(move.label) for move in moves] == [
        "attack with Langsverd in two hands",
        "attack with Langsverd",
        "reload Armbrøst",
        "attack with Kniv",
        "throw Kniv",
        "pick up Kniv",
        "cast Gnist",
        "do something else",
        "wait",
    ]
    for move in moves:
        table.do(move.command, player="Tor", **move.fields)
        assert seat(table, "Tor").sheet.turn.declared == move.label
        table.campaign.undo()


def test_corrections_end_when_someone_acts_and_deeds_wait_for_their_phase(table):
    table.fight(Ragna={}, Ulf={})
    assert [move.command for move in offered(table, "Ragna")] == ["attack"]
    assert {move.fields["correct"] for move in offered(table, "Ulf")} == {True}
    table.do("pass", "Ragna")
    assert offered(table, "Ulf") == ()
    assert [stage.state for stage in seat(table, "Ulf").board.stages] == ["past", "current", "ahead", "ahead"]


@pytest.mark.parametrize(("armour", "agility"), [("Lær", 3), ("Hel-Harnisk", 1)])
def test_bonuses_are_shown_after_the_armours_penalty(table, armour, agility):
    table.add(name="Tor", agility=3, armour=armour, weapons=["Dolk", "Stridsøks"])
    sheet = sheet_view(table.campaign, table["Tor"].id, None)
    assert (sheet.attributes[1].bonus, sheet.weapons[0].to_hit) == (agility, agility)
    assert [bool(weapon.hindrances) for weapon in sheet.weapons] == [False, True]
