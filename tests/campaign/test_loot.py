"""Chests, the stash, the fallen, hand-overs and payments, in both games."""

import re
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest

from slagbord.campaign.adventure.loot import MAX_GOODS, Chest, PartyLoot, carried_by
from slagbord.campaign.seats.loot import seen_loot
from slagbord.campaign.seats.views import log_view
from slagbord.campaigns import create_campaign
from slagbord.errors import AccessError, InputError, LimitError, RuleError, SlagbordError

GEAR = {
    "omen": {
        "weapons": [{"name": "Yxa", "bonus": 3, "wear": 1}],
        "armour": {"name": "Brynja", "armour": 2, "wear": 1},
        "materials": ["5 Järn"],
    },
    "vern": {
        "weapons": [{"name": "Stridsøks", "wear": 1, "place": "hand"}],
        "armour": {"name": "Naglet Lær", "wear": 1},
        "items": ["5 fakler"],
    },
}
WEAPON, PILE = {"omen": "Yxa", "vern": "Stridsøks"}, {"omen": "Järn", "vern": "fakler"}
TYPED = {
    "omen": "2 Dolk +1\n\n3 Järn\nBrev, förseglat\n4 mynt",
    "vern": "2 Kniv\n\n3 fakler\nBrev, forseglet\n4 mynter",
}
PARTY = ("Ann", "Bo", "Cia")


class Table:
    def __init__(self, campaign):
        self.campaign, self.game = campaign, campaign.game.id
        sheets = [{"name": "Ann", "coins": 10, **GEAR[self.game]}, {"name": "Bo"}, {"name": "Cia"}]
        self.do("import", sheets=[*sheets, {"name": "Orc", "kind": "npc", "coins": 7, **GEAR[self.game]}])

    def do(self, command, player=None, **fields):
        own = {"actor": player} if player else {}
        seat = player and self.sheet(player).id
        return self.campaign.do(self.campaign.commands()[command](**own | fields), player=seat)

    def told(self, command, player=None, **fields):
        return [str(line.text) for line in self.do(command, player, **fields).report.lines]

    def sheet(self, name):
        return self.campaign.world().find(name)

    def goods(self, name):
        return carried_by(self.campaign.world(), self.sheet(name)).items

    def fell(self, name):
        self.do("edit", actor=name, changes={"damage" if self.game == "omen" else "damage_taken": 100})

    @property
    def loot(self):
        return seen_loot(self.campaign.world(), detailed=True)

    def places(self):
        world = self.campaign.world()
        piles = [world.get(PartyLoot).stash, *(each.contents for each in world.records(Chest))]
        return [*piles, *(carried_by(world, each) for each in world.everyone())]

    def state(self):
        world = self.campaign.world()
        parts = (*world.everyone(), *world.records(Chest))
        return {each.id: each.model_dump() for each in parts}, world.get(PartyLoot)


@pytest.fixture(params=GEAR)
def table(request, tmp_path):
    with create_campaign(tmp_path / "loot.slagbord", request.param) as campaign:
        yield Table(campaign)


def opened(table, **fields):
    table.do("chest", name="Box", **fields)
    table.do("open-chest", chest="box")
    return table.loot.chests[0]


def test_a_chest_is_made_of_typed_lines_and_is_secret_until_it_is_opened(table):
    table.do("chest", name="Box", item=(TYPED[table.game],), coins=6)
    assert table.loot.chests == ()
    with pytest.raises(RuleError, match="no longer there"):
        table.do("take", "Bo", chest="Box", everything=True)
    with pytest.raises(AccessError):
        table.campaign.do(table.campaign.commands()["open-chest"](chest="Box"), player=table.sheet("Bo").id)
    found = {
        "omen": "Dolk, Dolk, 3 × Iron, Brev, förseglat",
        "vern": "Kniv, Kniv, 3 × fakler, Brev, forseglet",
    }[table.game]
    assert table.told("open-chest", chest="Box") == [f"The party finds loot. Box: 10 coins, {found}."]
    table.do("take", "Bo", chest="Box", everything=True)
    bo = table.sheet("Bo")
    assert (bo.coins, len(bo.weapons), len(table.goods("Bo"))) == (10, 2, 4)
    assert table.campaign.world().records(Chest) == []


def test_of_two_who_take_one_thing_the_second_is_told_who_has_it(table):
    chest = opened(table, item=("Key", "Ring"))
    key, ring = (each.id for each in chest.goods)
    table.do("take", "Bo", chest=chest.id, item=key)
    with pytest.raises(RuleError, match="Bo has that now"):
        table.do("take", "Cia", chest=chest.id, item=key)
    table.do("take", "Bo", chest=chest.id, item=ring)
    with pytest.raises(RuleError, match="Someone may have been quicker"):
        table.do("take", "Cia", chest=chest.id, item=ring)
    assert ([each.id for each in table.goods("Bo")], table.goods("Cia")) == ([key, ring], [])


def test_of_three_who_take_at_once_one_gets_it(table):
    key = opened(table, item=("Key", "Ring")).goods[0].id
    with ThreadPoolExecutor(3) as pool:
        tries = [pool.submit(table.do, "take", name, chest="Box", item=key) for name in PARTY]
    (winner,) = (name for name in PARTY if key in [each.id for each in table.goods(name)])
    assert (
        sorted(str(each.exception()) for each in tries if each.exception()) == [f"{winner} has that now."] * 2
    )


def test_things_keep_their_ids_and_wear_and_are_put_down(table):
    before = table.sheet("Ann")
    table.do("stash", "Ann", everything=True)
    assert (table.sheet("Ann").armour, table.goods("Ann"), table.sheet("Ann").coins) == (None, [], 0)
    table.do("take", "Bo", everything=True)
    table.do("hand-over", "Bo", to="Cia", item=before.weapons[0].id)
    bo, weapon = table.sheet("Bo"), table.sheet("Cia").weapons[0]
    assert (weapon.id, weapon.wear, getattr(weapon, "place", "carried")) == (
        before.weapons[0].id,
        1,
        "carried",
    )
    armour = (bo.items if table.game == "omen" else bo.spare_armours)[0]
    assert (bo.armour, armour.id, armour.wear) == (None, before.armour.id, 1)


def test_a_part_of_a_pile_is_new_and_joins_its_like(table):
    pile = table.goods("Ann")[-1]
    for _ in range(2):
        table.do("hand-over", "Ann", to="Bo", item=PILE[table.game].upper(), count=2)
    (given,), kept = table.goods("Bo"), table.goods("Ann")[-1]
    assert (given.count, kept.count, kept.id) == (4, 1, pile.id)
    assert given.id not in ("", pile.id)
    with pytest.raises(RuleError, match="only 1"):
        table.do("stash", "Ann", item=pile.id, count=2)


def test_the_fallen_are_looted_also_when_cleared_away_and_their_numbers_stay_hidden(table):
    with pytest.raises(RuleError, match="Orc has not fallen"):
        table.do("loot", who=("Orc",))
    carried = [each.id for each in table.goods("Orc")]
    table.fell("Orc")
    table.do("presence", who=("Orc",))
    table.do("loot")
    (chest,) = table.loot.chests
    assert (chest.name, chest.coins, [each.id for each in chest.goods]) == ("Orc", 7, carried)
    assert not any(each.details for each in chest.goods)
    assert (table.sheet("Orc").absent, table.goods("Orc"), table.sheet("Orc").coins) == (True, [], 0)
    with pytest.raises(RuleError, match="carry nothing"):
        table.do("loot")
    table.do("stash", "Bo", chest="Orc", item=WEAPON[table.game])
    assert table.loot.stash.goods[0].details


def test_the_loot_of_a_hidden_foe_stays_secret(table):
    table.fell("Orc")
    table.do("edit", actor="Orc", changes={"hidden": True})
    with pytest.raises(RuleError, match="carry nothing"):
        table.do("loot")
    assert table.do("loot", who=("Orc",)).secrecy == "secret"
    assert table.loot.chests == ()


def test_a_player_pays_but_never_takes(table):
    assert table.told("coins", "Ann", to="Bo", amount=4) == ["Ann pays 4 coins to Bo."]
    for error, command, fields in [
        (InputError, "coins", {"to": "Ann", "amount": -1}),
        (InputError, "coins", {"to": "Bo", "amount": 1}),
        (RuleError, "coins", {"to": "Ann", "amount": 5}),
        (AccessError, "coins", {"actor": "Ann", "to": "Bo", "amount": 1}),
        (AccessError, "hand-over", {"actor": "Ann", "to": "Bo", "item": WEAPON[table.game]}),
        (AccessError, "stash", {"actor": "Ann", "everything": True}),
        (AccessError, "split-coins", {"among": ("Bo",)}),
    ]:
        with pytest.raises(error):
            table.do(command, "Bo", **fields)
    assert [table.sheet(name).coins for name in PARTY] == [6, 4, 0]


def test_a_split_leaves_the_remainder_and_says_so(table):
    opened(table, coins=11)
    assert table.told("split-coins", "Bo", chest="Box") == [
        "3 coins each to Ann, Bo, Cia.",
        "Left in Box: 2 coins.",
    ]
    with pytest.raises(RuleError, match="too few"):
        table.do("split-coins", "Bo", chest="Box")
    table.do("presence", who=("Ann",))
    table.do("split-coins", "Bo", chest="Box")
    assert ([table.sheet(name).coins for name in PARTY], table.loot.chests) == ([13, 4, 4], ())


def test_only_what_enters_or_leaves_the_party_is_found_or_spent(table):
    def events(command, player=None, **fields):
        told = {line.topic for line in table.do(command, player, **fields).report.lines}
        return "found" in told, "spent" in told

    table.do("chest", name="Box", coins=5)
    assert (
        events("open-chest", chest="Box") == events("coins", actor="Orc", to="Ann", amount=1) == (True, False)
    )
    assert events("give", actor="Bo", item="Rope") == (True, False)
    assert events("coins", "Ann", to="Orc", amount=1) == events("coins", "Ann", amount=-1) == (False, True)
    assert (
        events("take", "Bo", chest="Box", coins=2)
        == events("coins", "Ann", to="Bo", amount=1)
        == (False, False)
    )


def test_in_a_fight_a_player_gets_nothing_for_free(table):
    opened(table, item=("Key",), coins=1)
    table.campaign.random = Random(1)
    table.do("start-fight")
    turn = getattr(table.campaign.world().get(table.campaign.game.tabletop.singletons["fight"]), "turn", None)
    waiting = next(name for name in PARTY if table.sheet(name).id != turn)
    with pytest.raises(RuleError):
        table.do("take", waiting, chest="Box", item="Key")
    table.do("take", waiting, chest="Box", coins=1)
    table.do("take", actor=waiting, chest="Box", item="Key")
    assert "Key" in [each.name for each in table.goods(waiting)]


def test_two_chests_of_one_name_are_told_apart(table):
    first = opened(table, coins=1)
    table.do("chest", name="Box", coins=2, new=True)
    with pytest.raises(InputError, match="Several chests"):
        table.do("chest", name="Box", coins=1)
    table.do("take", "Bo", chest="Box", everything=True)
    assert table.sheet("Bo").coins == first.coins


def test_past_a_limit_nothing_moves(table):
    with pytest.raises(LimitError):
        table.do("chest", name="Box", item=("\n".join(f"Key no {n}" for n in range(MAX_GOODS + 1)),))
    opened(table, coins=10**9, item=("Key",))
    before = table.state()
    with pytest.raises(LimitError):
        table.do("take", "Ann", chest="Box", everything=True)
    assert table.state() == before


def totals(table):
    places = table.places()
    goods = [good for place in places for good in place.items]
    assert len({good.id for good in goods}) == len(goods)
    counted, single = Counter(), {}
    for good in goods:
        if good.count:
            counted[good.name] += good.count
        else:
            # OMEN numbers namesakes on a sheet, and notes the size of whoever had it first.
            single[good.id] = {key: good.values[key] for key in good.values.keys() - {"name", "size"}}
    return sum(place.coins for place in places), counted, single


def test_things_and_coins_are_conserved_and_undo_is_exact(table):
    chance = Random(15)
    opened(table, item=(TYPED[table.game],), coins=50)
    table.fell("Orc")
    states, start, done = [table.state()], totals(table), Counter()
    for _ in range(100):
        player, other = chance.choice(PARTY), chance.choice((*PARTY, "Orc"))
        chest = chance.choice([None, *(each.id for each in table.loot.chests)])
        item = {"item": chance.choice([good.id for place in table.places() for good in place.items])}
        item |= chance.choice([{}, {"count": chance.randint(1, 2)}])
        what = chance.choice([item] * 6 + [{"coins": chance.randint(1, 9)}] * 2 + [{"everything": True}])
        own = [{"item": good.id, "count": 1} for good in table.goods(player)]
        command, seat, fields = chance.choice(
            [
                *[("take", player, {"chest": chest, **what})] * 3,
                ("stash", player, {"chest": chest, **what}),
                ("stash", player, chance.choice([what, *own])),
                ("hand-over", player, {"to": other, **chance.choice([item, *own])}),
                ("coins", player, {"to": other, "amount": chance.randint(-2, 9)}),
                ("split-coins", player, {"chest": chest}),
                ("loot", None, {}),
            ]
        )
        try:
            table.do(command, seat, **fields)
        except SlagbordError:
            assert table.state() == states[-1]
        else:
            done[command] += 1
            states.append(table.state())
            assert totals(table) == start
    assert len(done) == 6
    for earlier in reversed(states[:-1]):
        table.campaign.undo()
        assert table.state() == earlier


@pytest.mark.parametrize("typed", ["1 200 mynt", "1,200 Coins", "1.200 mynter.", "1200mynt"])
def test_coins_are_read_as_people_write_them(table, typed):
    chest = opened(table, item=(typed,))
    assert (chest.coins, chest.goods) == (1200, ())


def test_a_slip_in_filling_a_chest_is_told_at_its_own_field(table):
    with pytest.raises(InputError) as too_long:
        table.do("chest", name="Box", item=("x" * 100,))
    with pytest.raises(InputError) as misspelt:
        table.do("chest", name="Bxo", rename="Crate")
    assert (too_long.value.field, misspelt.value.field) == ("item", "name")


def test_two_piles_that_join_are_told_as_they_were(table):
    pile = PILE[table.game]
    key = "materials" if table.game == "omen" else "items"
    table.do("edit", actor="Bo", changes={key: [f"3 {pile}", f"2 {pile}"]})
    (told,) = table.told("stash", "Bo", everything=True)
    assert re.findall(r"\d+", told) == ["3", "2"]
    assert [each.number for each in table.loot.stash.goods] == [5]


def test_a_thing_that_changes_sides_is_found_or_spent(table):
    def topics(command, **fields):
        return [line.topic for line in table.do(command, item=WEAPON[table.game], **fields).report.lines]

    assert topics("stash", actor="Orc") == ["found"]
    assert topics("hand-over", actor="Ann", to="Bo") == [None]
    assert topics("hand-over", actor="Bo", to="Orc") == ["spent"]
    assert topics("hand-over", actor="Orc", to="Bo") == ["found"]


def test_the_party_reads_its_own_side_of_dealings_with_someone_hidden(table):
    def read():
        return [str(line.text) for line in log_view(table.campaign, table.sheet("Ann").id, 0, 1)[0].lines]

    table.do("edit", actor="Orc", changes={"hidden": True})
    table.do("hand-over", actor="Ann", to="Orc", item=WEAPON[table.game])
    assert read() == [f"Ann no longer has {WEAPON[table.game]}."]
    table.do("split-coins", chest=opened(table, coins=6).id, among=("Ann", "Bo", "Orc"))
    assert read() == ["2 coins each to Ann, Bo."]
