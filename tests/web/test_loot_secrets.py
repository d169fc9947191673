"""A secret chest, and the numbers of a looted foe's gear, leave no trace at a player's seat."""

from unittest.mock import patch

import pytest

from slagbord.campaign.adventure.loot import Chest
from slagbord.core.state.identity import RECORD_ID, hashed_id
from tests.web import tables
from tests.web.test_secrets import assert_alike, seen_with  # noqa: F401

pytestmark = pytest.mark.parametrize("game", tables.CAST)

VAULT = hashed_id(RECORD_ID, b"vault".hex())
WEAPON = {"omen": lambda n: {"name": "Yxa", "bonus": n}, "vern": lambda n: {"name": "Kniv", "die": 4 + 2 * n}}


def drawing(chance):
    return patch("slagbord.core.state.world.urandom", return_value=chance)


def secrets(table, kept):
    if kept:
        with drawing(b"vault"):
            table.play(None, "chest", name="Vault", item=["Crown", "Key"], coins=900)
        assert table.campaign.world().record(Chest, VAULT)
        table.play(None, "discard", chest="Vault", item="Key")
        table.play(None, "import", sheets=[{"name": "Spy", "kind": "npc", "hidden": True, "coins": 3}])
        table.play(None, "loot", who=["Spy"], override="He sleeps")
    table.play(None, "edit", actor=table.foe, changes={"weapons": [WEAPON[table.game](1 + kept)], "coins": 9})
    with drawing(b"foe"):
        table.play(None, "chest", name="Vault", item=["Key"], new=True)
        table.play(None, "open-chest", chest=hashed_id(RECORD_ID, b"foe".hex()))
        table.play(None, "loot", who=[table.foe], override="He yields")


def look(eyes):
    for path in ("/table", "/table/gear", "/table/log", "/api/view", "/screen"):
        assert eyes.ask("GET", path).is_success
    for chest in ("Vault", "Vaul", "Spy", VAULT):
        eyes.ask("GET", "/table/loot/move", params={"chest": chest, "item": "Crown"})
        for command in ("take", "stash", "split-coins"):
            eyes.ask("POST", f"/table/do/{command}", data={"chest": chest})
    for path in ("/table/loot", "/table/loot/fill"):
        assert eyes.ask("GET", path).status_code == 403
    eyes.ask("POST", "/table/do/coins", data={"to": "Spy", "amount": 1})
    assert "9 coins" in eyes.ask("GET", "/table/gear").text


def test_loot_looks_the_same_with_secrets_as_without(seen_with):  # noqa: F811
    assert_alike(seen_with, secrets, look)
