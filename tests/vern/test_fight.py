from fractions import Fraction
from random import Random

import pytest

from slagbord.campaigns import RemoveCharacter
from slagbord.vern import Attack
from slagbord.vern.tabletop.procedures import turns
from slagbord.vern.tabletop.state.fight import FightState

BANDIT = "Banditt 1"
STORM = {"spell": "Ildstorm"}


def queue_a_storm(table, **others):
    table.fight(Siv=STORM, **others)
    table.do("pass", BANDIT)
    table.do("cast", "Siv", dice=[20])


def test_outside_a_fight_a_character_dodges_and_all_is_applied(table):
    assert table.do("attack", "Ragna", target="Ulf", dice=[10, 11]).data["dodged"]
    table.do("attack", "Ragna", target="Ulf", dice=[10, 10, 6])
    assert (table["Ulf"].hp, table.shown("Ulf")["vern"], table["Ragna"].weapons[0].wear) == (6, 1, 1)


def test_odds_come_from_the_sheets_and_a_typed_field_wins(table):
    odds = table.campaign.odds(table.command("attack", "Ragna", target=BANDIT))
    assert odds["damage"] == Attack(weapon="Stridsøks", might=2, vern=2).odds()["damage"]
    weak = table.campaign.odds(table.command("attack", "Ragna", target=BANDIT, might=0))
    assert weak["hit"].probability(True) == Fraction(9, 20) ** 2
    assert table.do("test", "Siv", kind="Vilje", dice=[9]).data["total"] == 12
    assert table.do("cast", "Siv", resonance=0, tier=2, dice=[13]).data["success"] is False


def test_the_game_master_decides_and_overrides(table):
    table.fight(Ragna={}, Ulf={})
    table.do("attack", "Ulf", target=BANDIT, override="Ambush", result="hit", damage=5, dice=[1])
    table.do("attack", "Ragna", target=BANDIT, result="miss")
    assert (table[BANDIT].hp, table.now) == (3, ("melee", [BANDIT]))


def test_a_target_falls_after_the_declaration(table):
    table.fight(BANDIT, "Banditt 2", Ragna={})
    table.edit(BANDIT, {"hp": 0})
    assert "Choose from: Banditt 2" in table.refusal("attack", "Ragna", target=BANDIT)
    table.do("attack", "Ragna", target="Banditt 2", dice=[1])
    assert table.now == ("melee", ["Banditt 2"])


def test_a_weapon_breaks_after_the_declaration(table):
    table.fight(Ragna={})
    report = table.edit("Ragna", {"weapons.1.durability": 0})
    assert "Stridsøks is broken" in " ".join(str(line.text) for line in report.lines)
    assert "no action left" in table.refusal("attack", "Ragna", target=BANDIT, weapon="Kniv")
    table.do("pass", BANDIT)
    table.round(Ragna={})
    assert "Kniv rolls d4" in table.told("attack", "Ragna", target=BANDIT)


def test_a_fight_that_nobody_can_end(table):
    table.add(name="Mur", weapons="Kniv", armour="Hel-Harnisk")
    table.add(name="Tårn", kind="monster", vern=4, damage_die=4)
    assert "Nobody can hurt" in table.told("start-fight", players="Mur", opponents="Tårn")
    table.do("end-fight")
    assert "Nobody can hurt" not in table.told("start-fight", players="Mur", opponents=BANDIT)


def test_removing_the_last_enemy_ends_the_fight(table):
    table.fight(Ragna={})
    table.campaign.do(RemoveCharacter(actor=BANDIT))
    assert table.now == (None, [])


def test_a_correction_is_too_late_once_someone_has_acted(table):
    table.fight(Ragna={}, Ulf={})
    table.do("declare", "Ulf", weapon="Kortsverd", correct=True, player="Ulf")
    assert table.now == ("melee", ["Ragna", "Ulf"])
    table.do("pass", "Ragna")
    assert "under way" in table.refusal("declare", "Ulf", weapon="Kortbue", correct=True, player="Ulf")


def test_throwing_picking_up_and_reloading(table):
    table.do("give", "Ulf", weapon="Armbrøst")
    table.fight(Ragna={"action": "kast"}, Ulf={"weapon": "Armbrøst"})
    table.do("pass", BANDIT)
    assert table.now == ("ranged", ["Ragna", "Ulf"])
    for name in ("Ragna", "Ulf"):
        table.do("attack", name, target=BANDIT, result="miss")
    table.do("initiative", dice=[2, 1])
    assert "on the ground" in table.refusal("declare", "Ragna", weapon="Kniv")
    assert "reload Armbrøst" in table.told("declare", "Ulf")
    table.do("declare", "Ragna", action="pick-up")
    table.do("declare")
    table.do("pick-up", "Ragna")
    table.do("reload", "Ulf")
    assert (table["Ragna"].weapons[1].place, table["Ulf"].weapons[2].loaded) == ("hand", True)


def test_a_spell_of_now_comes_first(table):
    table.fight(Ragna={}, Siv={"spell": "Blendlys"})
    assert table.now == ("now", ["Siv"])
    table.do("cast", "Siv")
    assert table.now == ("melee", ["Ragna"])


def test_a_slow_spell_lands_next_round_and_each_die_wears(table):
    table.do("give", BANDIT, armour="Kyriass")
    table.do("equip", BANDIT, armour="Kyriass")
    table.edit(BANDIT, {"max_hp": 20})
    queue_a_storm(table)
    table.round()
    assert "Nærkamp" in table.refusal("release", "Siv", target=BANDIT)
    table.do("pass", BANDIT)
    table.do("release", "Siv", target=BANDIT, dice=[6, 6])
    assert (table[BANDIT].hp, table.shown(BANDIT)["vern"], table.now[0]) == (11, 1, "initiative")


def test_a_spell_outlives_the_fight(table):
    queue_a_storm(table)
    assert "still pending" in table.told("end-fight")
    table.do("release", "Siv", target=BANDIT, dice=[2, 3])
    assert (table[BANDIT].hp, table.queue) == (5, [])


def test_courage_falls_into_exhaustion(table):
    table.do("damage", "Ulf", amount=5, courage=True)
    assert "Ulf is Utmattet" in table.told("courage", "Ulf", dice=[11])
    assert table.do("courage", "Ulf", dice=[20, 11]).data["courage"] == 5


def test_rystende_lasts_for_one_test(table):
    table.rule("trait-effects", "on")
    table.do("give", "Ragna", weapon="Stridsklubbe")
    table.do("attack", "Ragna", target="Ulf", weapon="Stridsklubbe", dice=[20, 1, 6])
    assert table.do("test", "Ulf", dice=[20, 3]).data["total"] == 3
    assert not table["Ulf"].shaken


def test_gear_changes_hands_with_its_own_values(table):
    table.do("give", "Ulf", weapon="Langsverd", value=("name=Kvernbit", "die=8", "wear=2"))
    table.do("give", "Siv", weapon="kvernbit", giver="Ulf")
    table.do("repair", "Siv", weapon="Kvernbit", amount=1)
    sword = table.shown("Siv")["weapons"][1]
    assert (sword["die"], sword["durability"], len(table["Ulf"].weapons)) == (8, 2, 2)
    table.do("drop", "Siv", armour="Vams")
    assert table.shown("Siv")["vern"] == 0


def test_templates_number_their_monsters(table):
    assert table.do("spawn", template="banditt", count=2).data["added"] == ["Banditt 3", "Banditt 4"]
    table.do("define-monster", name="Sjef", like=BANDIT, hp=15)
    table.do("spawn", template="Sjef")
    assert (table["Sjef"].hp, table.shown("Sjef")["vern"]) == (15, 2)


@pytest.mark.parametrize("field", ["might", "vern", "damage", "modifier", "difficulty"])
def test_a_player_sets_no_number(table, field):
    assert "Only the game master" in table.refusal("attack", "Ulf", target=BANDIT, player="Ulf", **{field: 1})


@pytest.mark.parametrize("kind", ["monster", "npc"])
def test_players_learn_nothing_of_the_other_side(table, kind):
    def seen(hp, vern, weapon, lurker):
        start = table.campaign.log(1)[0].number
        table.add(
            name="Fiende", kind=kind, hp=hp, vern=vern, weapons=weapon, agility=vern, hit_difficulty=vern
        )
        table.add(name=lurker, kind="monster", hidden=True)
        table.fight("Fiende", lurker, Ragna={}, Ulf={})
        texts = [table.refusal("attack", "Ragna", player="Ragna")]
        table.do("attack", "Ragna", target="Fiende", dice=[20, 1, 7] if kind == "npc" else [20, 7])
        texts.append(table.refusal("attack", "Ulf", target="Fiende", player="Ulf"))
        table.do("attack", "Fiende", target="Ragna", dice=[20, 1, 4] if kind == "npc" else [1, 4])
        entries = [entry for entry in table.campaign.log(None) if entry.number > start]
        for entry in entries:
            table.campaign.undo()
            for line in entry.report.lines if entry.secrecy != "secret" else ():
                if line.audience != "secret":
                    texts.append(
                        (str(line.text), (line.value, line.dice) if line.audience == "public" else None)
                    )
        return texts

    assert seen(30, 1, "Klubbe", "Skygge") == seen(40, 3, "Stav", "Lurer")


def second_round(table):
    table.fight(Ragna={"action": "wait"})
    table.do("pass", BANDIT)
    return table.now[0]


def first_to_declare(table):
    table.do("start-fight", players="Ragna", opponents=BANDIT)
    table.do("initiative", dice=[6, 1])
    return table.now[1]


def first_to_shoot(table):
    table.add(name="Skytter", kind="monster", weapons="Kortbue")
    table.fight("Skytter", Ulf={})
    return table.now[1]


def dice_of_a_slow_casting(table):
    table.fight(Siv=STORM)
    table.do("pass", BANDIT)
    return sum(len(line.dice) for line in table.do("cast", "Siv").lines)


def declarers_while_pending(table):
    queue_a_storm(table)
    table.do("initiative", dice=[6, 1])
    return table.now[1]


def concentration_after_a_scratch(table):
    table.fight(Siv={"spell": "Gnist"})
    return "concentration" in table.do("attack", BANDIT, target="Siv", dice=[1, 1]).data


def concentration_after_a_scratch_and_a_spark(table):
    scratched = concentration_after_a_scratch(table)
    table.do("end-fight")
    table.edit(BANDIT, {"spells": [{"name": "Lyn", "time": "now", "damage": "1d6"}]})
    table.do("start-fight", players="Siv", opponents=BANDIT)
    table.do("initiative", dice=[6, 1])
    table.do("declare", "Siv", spell="Gnist")
    table.do("declare", spell="Lyn")
    return scratched, "concentration" in table.do("cast", BANDIT, target="Siv", dice=[4]).data


def queue_of_a_fallen_caster(table):
    queue_a_storm(table, Ulf={"action": "wait"})
    table.do("damage", "Siv", amount=99)
    return table.queue


def chance_of_courage(table):
    return table.campaign.odds(table.command("courage", "Ulf"))["success"].probability(True)


# For each ruling of play, a scene and what it comes to under each option in turn.
SCENES = {
    "initiative-frequency": (second_round, ["initiative", "declaration"]),
    "declaration-order": (first_to_declare, [[BANDIT, "Ragna"], ["Ragna"], [BANDIT]]),
    "phase-order": (first_to_shoot, [["Ulf"], ["Skytter", "Ulf"]]),
    "slow-spell-roll": (dice_of_a_slow_casting, [1, 0]),
    "slow-spell-caster": (declarers_while_pending, [[BANDIT], [BANDIT, "Siv"]]),
    "concentration": (concentration_after_a_scratch, [True, False]),
    "concentration-trigger": (
        concentration_after_a_scratch_and_a_spark,
        [(True, False), (False, False), (False, True)],
    ),
    "fallen-caster": (queue_of_a_fallen_caster, [[], ["Ildstorm"]]),
    "courage-test": (chance_of_courage, [Fraction(9, 20), Fraction(12, 20)]),
}


@pytest.mark.parametrize(
    ("ruling", "place"), [(key, n) for key in SCENES for n in range(len(SCENES[key][1]))]
)
def test_each_option_of_a_ruling_of_play(table, ruling, place):
    scene, results = SCENES[ruling]
    options = list(table.campaign.world().rules.tables.rulings[ruling].options)
    assert len(options) == len(results)
    table.rule(ruling, options[place])
    assert scene(table) == results[place]


def test_a_spell_can_outlive_its_caster(table):
    table.rule("fallen-caster", "lands")
    queue_of_a_fallen_caster(table)
    table.round(Ulf={"action": "wait"})
    table.do("pass", BANDIT)
    table.do("release", "Siv", target=BANDIT, dice=[3, 4])
    assert table[BANDIT].hp == 3


@pytest.mark.parametrize("seed", range(4))
def test_following_the_board_plays_a_fight_to_its_end(table, seed):
    """Whatever the board offers is accepted, under any rulings, and all of it can be undone."""
    random, campaign = Random(seed), table.campaign
    table.add(name="Kari", kind="npc", weapons="Håndøks, Armbrøst, Langsverd, Drageskjold", spells="Ildstorm")
    for ruling in campaign.world().rules.tables.rulings.values():
        table.rule(ruling.id, random.choice(list(ruling.options)))
    start, steps = campaign.world().characters, 1
    table.do("start-fight")
    while (now := turns.phase(world := campaign.world())) and steps < 1000:
        steps += 1
        if now == "initiative":
            campaign.do(table.command("initiative"), seed=random.randrange(10**6))
            continue
        turn, fields = random.choice(turns.turns_now(world)), {}
        if turn.command == "declare":
            wish = random.choice(turns.may_declare(world, turn.who))
            item = turns.implement(turn.who, wish)
            fields = {
                "action": wish.action,
                "weapon": item and item.type,
                "spell": wish.spell and wish.spell.name,
            }
        elif turn.command in ("attack", "cast", "release"):
            spell = world.get(FightState).fighters[turn.who.id].declared.spell
            if not (turn.command == "cast" and spell.time == "round"):
                fields = {"target": random.choice(turns.targets(world, turn.who)).name}
        campaign.do(table.command(turn.command, turn.who.name, **fields), seed=random.randrange(10**6))
    assert now is None
    for _ in range(steps):
        campaign.undo()
    assert campaign.world().characters == start


def test_whose_turn_it_is_is_told_once(table):
    table.fight(Ragna={}, Ulf={})
    assert table.told("pass", "Ragna").count("waiting for the game master") == 1
