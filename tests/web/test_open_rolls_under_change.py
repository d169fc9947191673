"""While rolls are open, the game master edits, removes, hides and undoes at random."""

from random import Random

import pytest

from slagbord.campaign.seats.actions import play_at_table
from slagbord.campaign.seats.tokens import seat_everyone
from slagbord.campaigns import AddCharacters, Edit, Entry, RemoveCharacter, create_campaign
from slagbord.errors import SlagbordError
from slagbord.results import DiceRequest
from slagbord.web.server_state import ServerState
from tests.web import tables

FOES = ("Qualm", "Xerxa", "Zebulon")
GAMES = {
    "omen": {
        "sheet": {"health": 30, "combat": 4, "weapons": "Svärd +3"},
        "rolls": [("melee", {}), ("check", {"difficulty": "normal"}), ("ranged", {"thrown": True})],
        "edits": [{"combat": 0}, {"combat": 9}, {"weapons": []}, {"armour": 3}, {"skills": "Brutal"}],
    },
    "vern": {
        "sheet": {"base_hp": 60, "might": 2, "weapons": "Stridsøks"},
        "rolls": [("attack", {}), ("attack", {}), ("test", {"kind": "might", "difficulty": 12})],
        "edits": [{"might": 0}, {"might": 5}, {"courage": 3}, {"armour": "Lær"}, {"weapons": "Kniv"}],
    },
}


class Evening:
    def __init__(self, table, seed):
        self.table, self.campaign, self.random = table, table.campaign, Random(seed)
        self.game, self.typed, self.finished = GAMES[table.game], {}, 0

    def anyone(self, foe=None):
        characters = self.campaign.show().characters
        return self.random.choice(
            [each for each in characters if foe in (None, not each.is_pc)] or characters
        )

    def start(self):
        command, values = self.random.choice(self.game["rolls"])
        kind, actor = self.campaign.commands()[command], self.anyone()
        aimed = {"target": self.anyone(foe=actor.is_pc).id} if "target" in kind.model_fields else {}
        play_at_table(self.campaign, kind(actor=actor.id, **values, **aimed), physical=True)

    def answer(self):
        """Type what is asked for, and note what it was asked for as."""
        if not (rolls := self.campaign.open_rolls()):
            return
        roll = self.random.choice(rolls)
        faces = []
        if isinstance(roll.question, DiceRequest):
            sides = roll.question.sides
            faces = [self.random.randint(sides // 2, sides) for _ in range(roll.question.count)]
        step = self.campaign.answer(roll.number, dice=faces)
        typed = self.typed.setdefault(roll.number, [])
        typed += [(str(roll.question.prompt), face) for face in faces]
        used = [(each["purpose"], face) for each in step.to_json()["dice"] for face in each["faces"]]
        assert used == typed
        self.finished += isinstance(step, Entry) and step.kind == "action"

    def edit(self):
        self.campaign.do(Edit(actor=self.anyone().id, changes=self.random.choice(self.game["edits"])))

    def hide(self):
        foe = self.anyone(foe=True)
        self.campaign.do(Edit(actor=foe.id, changes={"hidden": not (foe.hidden or foe.is_pc)}))

    def remove(self):
        if not (foe := self.anyone(foe=True)).is_pc:
            self.campaign.do(RemoveCharacter(actor=foe.id))

    def undo(self):
        if self.campaign.log(1)[0].number > 2:
            self.campaign.undo(self.random.choice([None, self.random.choice(self.campaign.log(4)).number]))

    def look(self):
        table = self.table
        view = table.get(table.me, "/api/view")
        paths = [
            "/table",
            "/api/log",
            *(f"/table/questions/{each['key']}" for each in view.json()["questions"]),
        ]
        seen = view.text + "".join(table.get(table.me, path).text for path in paths)
        for character in self.campaign.show().characters:
            assert not (character.hidden and (character.name in seen or character.id in seen))


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("game", GAMES)
def test_no_die_changes_its_purpose_and_no_player_gets_a_hidden_name_or_id(game, seed, tmp_path):
    with create_campaign(tmp_path / "evening", game) as campaign:
        sheet = GAMES[game]["sheet"]
        campaign.do(AddCharacters(sheets=tuple({"name": name, **sheet} for name in tables.CAST[game])))
        foes = ({"name": name, "kind": "npc", "hidden": name == FOES[0], **sheet} for name in FOES)
        campaign.do(AddCharacters(sheets=tuple(foes)))
        seat_everyone(campaign)
    (server_state := ServerState(tmp_path)).open(tmp_path / "evening")
    with tables.in_process(server_state) as table:
        evening, refused = Evening(table, seed), 0
        steps = [evening.start, evening.answer, evening.edit, evening.hide, evening.undo, evening.remove]
        for step in evening.random.choices(steps, [6, 12, 4, 3, 2, 0.5], k=90):
            try:
                step()
            except SlagbordError:
                assert step != evening.answer
                refused += 1
            evening.look()
        assert evening.finished >= 4
        assert refused < 30
