"""With equal dice, tokens and clock, campaigns that differ only in a secret give a player the same bytes."""

from itertools import count
from random import Random

import pytest

from slagbord.campaign.seats import tokens
from tests.web import tables

pytestmark = pytest.mark.parametrize("game", tables.CAST)

SPY = "Skuggan"
# Either way the roll fails and the foe stands unhurt, so the numbers change no public outcome.
ROLL = {"omen": ("check", "resistance"), "vern": ("test", "difficulty")}
NUMBERS = {"omen": ("health", "combat"), "vern": ("base_hp", "hit_difficulty")}
ATTACK = {"omen": "melee", "vern": "attack"}


def hidden_npc(table, kept):
    if kept:
        table.play(None, "import", sheets=[{"name": SPY, "kind": "npc", "hidden": True}])
        table.play(None, "condition", actor=SPY, name="Lurking")


def hidden_among_the_chosen(table, kept):
    if kept:
        table.play(None, "import", sheets=[{"name": "Vakten", "kind": "npc", "hidden": True}])
    for seen in ([table.me], [table.me, table.other]):
        chosen = [*(["Vakten"] if kept else []), *seen]
        for path, fields in (("health", {"change": "1"}), ("condition", {"name": f"Våt {len(seen)}"})):
            sent = {"data": {"actor": chosen, **fields}, "headers": table.headers(None)}
            assert table.client.post(f"/table/tracker/{path}", **sent).json() == {"done": None}


def hidden_namesake(table, kept):
    if kept:
        table.play(None, "import", sheets=[{"name": "Smeden", "kind": "npc", "hidden": True}])
        table.play(None, "edit", actor="Smeden", changes={"name": "Tjuven"})
    table.play(None, "import", sheets=[{"name": "Smeden", "kind": "npc"}])


def hidden_on_the_line(table, kept):
    table.play(None, "line-up", apart=10)
    if kept:
        # One is within the party's reach, and one would stretch the scale.
        for name, at in (("Smygaren", 0), ("Skytten", 300)):
            table.play(None, "import", sheets=[{"name": name, "kind": "npc", "hidden": True}])
            table.play(None, "position", actor=name, at=at)


def hidden_difficulty(table, kept):
    command, field = ROLL[table.game]
    invite(table, command, hide="difficulty", **{field: 60 if kept else 50})


def npc_numbers(table, kept):
    health, defence = NUMBERS[table.game]
    table.play(
        None, "edit", actor=table.foe, changes={health: 900 + kept, defence: 50 + 7 * kept, "coins": +kept}
    )


def secret_notes(table, kept):
    if kept:
        for who in (table.me, table.foe):
            table.play(None, "edit", actor=who, changes={"secret_notes": "A changeling"})
        table.play(table.other, "edit", actor=table.other, changes={"notes": "I took the ring"})


def secret_rolls(table, kept):
    for query in ("?ask=false", "?physical=true") * kept:
        table.play(None, ROLL[table.game][0], query, actor=table.me, hide="secret")


def undone_secret(table, kept):
    if kept:
        table.play(None, "coins", actor=table.foe, amount=9, hide="secret")
        for path in ("/api/undo", "/api/redo", "/api/undo"):
            assert table.post(None, path).status_code == 200


def blind_or_dummy(table, kept):
    command, field = ROLL[table.game]
    invite(table, command, hide="blind" if kept else "dummy", **{field: 1 if kept else 40})


def all_at_once(table, kept):
    for secret in SECRETS:
        secret(table, kept)


SECRETS = [
    hidden_on_the_line,
    hidden_npc,
    hidden_namesake,
    hidden_among_the_chosen,
    secret_rolls,
    hidden_difficulty,
    npc_numbers,
    secret_notes,
    undone_secret,
    blind_or_dummy,
]


def invite(table, command, **settings):
    response = table.post(None, "/api/invitations", command=command, actors=[table.me], settings=settings)
    assert response.status_code == 204, response.text


class Eyes:
    """Acts as the player, and keeps all that comes back."""

    def __init__(self, table):
        self.table, self.seen = table, []

    def ask(self, method, path, **sent):
        table = self.table
        table.campaign.random = Random(len(self.seen))
        response = table.client.request(method, path, headers=table.headers(table.me), **sent)
        assert response.status_code < 500
        self.seen.append((method, path, response.status_code, dict(response.headers), response.text))
        return response

    def answer_all(self):
        while mine := [each for each in self.ask("GET", "/api/view").json()["questions"] if each["mine"]]:
            key = mine[0]["key"]
            self.ask("GET", f"/table/questions/{key}")
            for prefix in ("api", "table"):
                self.ask("POST", f"/{prefix}/questions/{key}/odds")
            assert self.ask("POST", f"/{('api', 'table')[len(self.seen) % 2]}/questions/{key}").is_success

    def play_a_scene(self):
        table = self.table
        self.answer_all()
        for target in (SPY, SPY[:-1], table.foe):
            attack = {"actor": table.me, "target": target}
            self.ask("POST", f"/table/do/{ATTACK[table.game]}/odds", data=attack)
            for tail in ("/odds", "?physical=true"):
                self.ask("POST", f"/api/commands/{table.game}/{ATTACK[table.game]}{tail}", json=attack)
        self.answer_all()
        self.ask("POST", f"/api/commands/{table.game}/note", json={"actor": table.me, "text": SPY})
        for path in ("/table", "/table/log", "/api/log?skip=2&limit=3", "/api/characters"):
            assert self.ask("GET", path).is_success

    def try_every_route(self, spy_id):
        table, commands = self.table, self.table.campaign.commands()
        characters, aimed = [table.me, table.foe, SPY, spy_id], {"actor": table.me, "target": table.foe}
        for method, path in tables.requests(table, characters, keys=["1-0", "2-0", "secret"]):
            if method == "GET":
                self.ask(method, path, params={"character": spy_id, "target": spy_id})
            elif path.startswith("/api/"):
                kind = commands.get(path.removesuffix("/odds").rpartition("/")[2])
                self.ask(
                    method, path, json={k: v for k, v in aimed.items() if kind and k in kind.model_fields}
                )
            else:
                self.ask(method, path, data=aimed)
        self.answer_all()
        self.ask("GET", "/table")


@pytest.fixture
def seen_with(tmp_path, game, monkeypatch):
    tables.stop_the_clock(monkeypatch)

    def seen_with(secret, kept, look):
        monkeypatch.setattr(tokens, "new_token", map("token-{}".format, count()).__next__)
        with tables.in_process(tables.server_state_with(tmp_path, game)) as table:
            secret(table, kept)
            look(eyes := Eyes(table))
            return eyes.seen, table.view(None)

    return seen_with


def assert_alike(seen_with, secret, look):
    (without, masters_first), (with_it, masters_second) = (
        seen_with(secret, kept, look) for kept in (False, True)
    )
    assert masters_first != masters_second
    for first, second in zip(without, with_it, strict=True):
        assert first[-1] == second[-1], first[:2]
        assert first == second


@pytest.mark.parametrize("secret", SECRETS)
def test_a_scene_looks_the_same_with_a_secret_as_without(seen_with, secret):
    assert_alike(seen_with, secret, Eyes.play_a_scene)


def test_every_route_answers_the_same_with_every_secret_as_without(seen_with, served):
    hidden_npc(served, True)
    spy_id = served.campaign.world().find(SPY).id
    assert_alike(seen_with, all_at_once, lambda eyes: eyes.try_every_route(spy_id))


def test_a_fight_looks_the_same_with_a_hidden_bystander_and_other_numbers(seen_with):
    def fight(eyes):
        table = eyes.table
        table.campaign.random = Random(1)
        table.play(None, "start-fight", "?ask=false")
        for command in ("initiative", "declare", ATTACK[table.game], "next-turn"):
            eyes.ask("POST", f"/table/do/{command}", data={"target": table.foe})
        eyes.play_a_scene()

    def secrets(table, kept):
        hidden_npc(table, kept)
        table.play(None, "edit", actor=table.foe, changes={NUMBERS[table.game][0]: 900 + kept})

    assert_alike(seen_with, secrets, fight)


def test_a_hidden_fighters_turn_leaves_no_trace(seen_with, game):
    """The hidden one acts between the player and the foe, and the player does not wait for that."""

    def enlist(table, kept):
        hidden_npc(table, kept)
        spy = [SPY] * kept
        sides = {
            "omen": {"order": [table.me, *spy, table.other, table.foe]},
            "vern": {"players": [table.me], "opponents": [*spy, table.foe]},
        }
        table.play(None, "start-fight", "?ask=false", **sides[game])

    def fight(eyes):
        table = eyes.table
        spying = any(each.hidden and each.name == SPY for each in table.campaign.show().characters)
        if game == "omen":
            steps = [
                (table.me, "next-turn"),
                (SPY, "next-turn"),
                (table.other, "next-turn"),
                (table.foe, "next-turn"),
            ]
        else:
            table.play(None, "initiative", "?dice=1,6")
            steps = [(who, command) for command in ("declare", "pass") for who in (table.foe, SPY, table.me)]
        for who, command in steps:
            if who != SPY or spying:
                table.play(None, command, actor=who, **({"action": "other"} if command == "declare" else {}))
            for path in ("/api/view", "/table"):
                eyes.ask("GET", path)
            # An attack with a weapon that she lacks is refused, in the same words either way.
            eyes.ask("POST", f"/table/do/{ATTACK[game]}", data={"target": table.foe, "weapon": "Kanon"})
            eyes.ask("POST", "/table/do/end-fight")

    assert_alike(seen_with, enlist, fight)


@pytest.mark.parametrize("fails", [False, True])
def test_a_blind_roll_that_would_change_something_looks_like_a_dummy(seen_with, game, fails):
    """It moves OMEN's clock if it succeeds, and Vern's gauge if it fails."""
    command, hard, easy = {"omen": ("track", "very-hard", "very-easy"), "vern": ("courage", 40, 1)}[game]

    def ask(table, kept):
        form = {
            "actor": table.me,
            "hide": "blind" if kept else "dummy",
            "difficulty": hard if fails else easy,
        }
        reply = table.client.post(f"/table/ask/{command}", data=form, headers=table.headers(None))
        assert reply.json()["done"]

    def roll(eyes):
        (question,) = eyes.ask("GET", "/api/view").json()["questions"]
        eyes.ask("POST", f"/table/do/{command}")
        eyes.ask("POST", f"/table/questions/{question['key']}")
        eyes.play_a_scene()

    assert_alike(seen_with, ask, roll)


def test_the_errors_after_a_removal_name_nobody_hidden(seen_with, game):
    def lose_the_target(eyes):
        table = eyes.table
        attack = {"target": table.foe, "roll.physical": "on"}
        eyes.ask("POST", f"/table/do/{ATTACK[game]}", data=attack)
        (question,) = eyes.ask("GET", "/api/view").json()["questions"]
        table.play(None, "remove", actor=table.foe)
        eyes.ask("POST", f"/table/questions/{question['key']}")
        eyes.ask("POST", f"/table/do/{ATTACK[game]}", data=attack)
        assert eyes.ask("GET", "/api/view").json()["log"][0]["kind"] == "cancel"

    assert_alike(seen_with, hidden_npc, lose_the_target)


def test_the_comparison_notices_a_difference_that_is_no_secret(seen_with):
    def in_plain_sight(table, kept):
        table.play(None, "coins", actor=table.other, amount=1 + kept)

    with pytest.raises(AssertionError, match="/api/view"):
        assert_alike(seen_with, in_plain_sight, Eyes.play_a_scene)


def test_the_live_stream_is_silent_about_secrets(listening):
    table = listening
    with table.stream(table.me) as players, table.stream(None) as masters:
        for_player, for_master = players.iter_lines(), masters.iter_lines()
        for lines in (for_player, for_master):
            tables.next_event(lines)
        for secret in (hidden_npc, npc_numbers, secret_notes, secret_rolls, undone_secret):
            secret(table, True)
            # The watcher has looked, so the player's stream has had its chance.
            tables.next_event(for_master)
        table.server_state.revoke(table.me)
        assert [line for line in for_player if line.startswith("event")] == ["event: changed"]
