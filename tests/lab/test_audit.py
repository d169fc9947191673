"""The audit against figures worked out on paper, and against rules that have been changed."""

from fractions import Fraction as F

import pytest

from slagbord import balance, catalog
from slagbord.core.rules.rulings import Rules
from slagbord.core.rules.tables import read_data


def answer(game, topic, **options):
    return balance.audit(topic, game=game, **options)[topic]


def keyed(rows, key):
    return {str(row[key]): row for row in rows}


def changed(game, path, value):
    data = node = read_data(f"slagbord.{game}")
    *steps, last = path.split(".")
    for step in steps:
        node = node[step]
    node[last] = value
    return Rules(type(catalog.game(game).rules().tables).model_validate(data))


def lives(**options):
    return keyed(answer("vern", "wear", **options).table("weapons"), "weapon")


@pytest.mark.parametrize(
    ("weapon", "wear", "hits", "damage", "hits_at_least"),
    [
        ("Kniv", 0, None, None, None),
        ("Kortsverd", F(1, 6), 12, 42, 12),
        ("Langsverd", F(1, 6), 18, 63, 18),
        ("Langsverd, two hands", F(1, 8), 24, 108, 8),
        ("Tohåndssverd", F(1, 10), 40, 220, 8),
        ("Stridsøks", F(1, 4), F(69, 4), F(897, 8), F(14856, 2401)),
    ],
)
def test_weapon_lives(weapon, wear, hits, damage, hits_at_least):
    row = lives()[weapon]
    assert (row["wear_per_hit"], row["hits"], row["damage"]) == (wear, hits, damage)
    assert lives(rulings={"wear-faces": "at-least"})[weapon]["hits"] == hits_at_least


def test_wear_findings_follow_rulings_and_data():
    assert len(answer("vern", "wear").subjects("never-wears")) == 7
    assert answer("vern", "wear").subjects("uneven-wear") == ["d8", "d10"]
    assert answer("vern", "wear", rulings={"wear-faces": "at-least"}).subjects("uneven-wear") == []
    assert len(set(answer("vern", "wear", rulings={"wear-on": "armour"}).subjects("never-wears"))) == 24
    assert lives(rules=changed("vern", "categories.heavy.durability", 2))["Tohåndssverd"]["hits"] == 20


def dominated(**options):
    rows = answer("vern", "gear", **options).table("armours")
    return {row["armour"]: row["dominated_by"] for row in rows if row["dominated_by"]}


def test_six_armours_are_dominated_until_the_data_changes():
    beaten = dominated()
    assert set(beaten) == {"Vams", "Lær", "Ringbrynje", "Kyriass", "Skjellpanser", "Halv-Harnisk"}
    assert beaten["Halv-Harnisk"] == ("Lamellpanser", "Hel-Harnisk")
    assert all("Naglet Lær" in rivals for name, rivals in beaten.items() if name != "Halv-Harnisk")
    light = next(
        key for key, row in catalog.game("vern").rules().tables.armours.items() if row.name == "Vams"
    )
    assert list(dominated(rules=changed("vern", f"armours.{light}.vern", 6)).values()) == [("Vams",)] * 8


def test_weapons_are_suspect_but_not_provably_dominated():
    gear = answer("vern", "gear")
    rivals = {row["weapon"]: row["outclassed_by"] for row in gear.table("weapons")}
    assert gear.subjects("dominated-weapon") == []
    assert "Hellebard" in rivals["Tohåndssverd"]
    assert "Tohåndssverd" in rivals["Stridshammer"]


def test_what_cannot_hurt_and_what_changes_nothing():
    assert len(answer("vern", "harmless").subjects("cannot-hurt")) == 7
    assert answer("vern", "harmless", rulings={"damage-attribute": "on"}).subjects("cannot-hurt") == []
    assert len(answer("vern", "modifiers").subjects("no-effect")) == 11
    assert len(answer("vern", "modifiers", rulings={"trait-effects": "on"}).subjects("no-effect")) == 2


def test_spells():
    rows = [list(row.values()) for row in answer("vern", "spells").table("spells")]
    assert rows[0] == [1, F(3, 5), F(12, 25), F(48, 125), F(117, 625)]
    assert rows[2] == [3, F(2, 5), F(7, 25), F(49, 250), F(37, 625)]
    calm = answer("vern", "spells", rulings={"concentration": "slow-only"}).table("spells")[0]
    assert (calm["two_attacks"], calm["exhausted"]) == (F(3, 5), F(9, 25))


def test_the_spiral():
    row = keyed(answer("vern", "exhaustion").table("spiral"), "difficulty")["12"]
    assert (row["to_exhausted"], row["to_zero"]) == (6 / F(11, 20), 6 / (1 - F(9, 20) ** 2))


@pytest.mark.parametrize(
    ("net", "degrees", "lifts", "mishap"),
    [
        (-6, (64, 21, 12, 3, 0), 18, 33),
        (-3, (36, 28, 21, 12, 3), 26, 33),
        (0, (15, 21, 28, 21, 15), 28, 33),
        (1, (10, 18, 27, 24, 21), 28, 34),
        (3, (3, 12, 21, 28, 36), 24, 33),
        (6, (0, 3, 12, 21, 64), 15, 33),
    ],
)
def test_omen_by_net_modifier(net, degrees, lifts, mishap):
    def row(topic, grid):
        return keyed(answer("omen", topic).table(grid), "net")[str(net)]

    assert [100 * chance for chance in list(row("degrees", "degrees").values())[1:]] == list(degrees)
    assert 100 * row("complication", "lifts")["raises"] == lifts
    assert 100 * row("risky", "mishaps")["mishap"] == mishap


def test_riskabelt():
    rows = keyed(answer("omen", "risky").table("mishaps"), "net")
    assert (rows["0"]["safe"], rows["1"]["safe"], rows["0"]["ally_hit"]) == (
        F(27, 1000),
        F(64, 1000),
        F(11, 50),
    )
    assert answer("omen", "risky").findings[0].kind == "flat-risk"
    other = answer("omen", "risky", rulings={"friendly-fire": "melee-section", "mishap-below-one": "ignored"})
    assert other.findings[0].kind == "graded-risk"
    assert keyed(other.table("mishaps"), "net")["0"]["ally_hit"] == F(33, 200)


def test_a_komplikation_at_15_buys_nothing_in_melee_without_motvarn():
    found = answer("omen", "complication")
    assert found.subjects("useful-outcomes") == ["6", "9", "12", "15"]
    assert found.subjects("buys-nothing").count("melee:15") == 1


def test_bleeding():
    found = answer("omen", "bleeding")
    aid = keyed(found.table("first-aid"), "net")
    assert (aid["0"]["rounds"], aid["0"]["long"]) == (F(73, 10), F(47, 150))
    assert (aid["-3"]["rounds"], aid["-3"]["long"]) == (F(993, 100), F(107, 200))
    # Ten more rounds take Skada 11 past twice Hälsa, and 21 past three times.
    fates = {(row["damage"], row["bleeding"], row["helper"]): row for row in found.table("fates")}
    assert (fates[11, 1, 6]["down"], fates[21, 1, 6]["dying"]) == (F(47, 150), F(107, 200))
    assert answer("omen", "bleeding", rulings={"last-bleed": "stopped"}).findings != found.findings


def test_motvarn_and_stealth():
    counter = answer("omen", "counter")
    even = keyed(counter.table("exchanges"), "edge")["0"]
    assert even["attack_dice"] == even["counter_dice"] == F(27, 10)
    assert (len(counter.subjects("better-against-one")), len(counter.subjects("better-against-two"))) == (
        0,
        13,
    )
    rows = keyed(answer("omen", "stealth").table("stretches"), "net")
    assert (rows["-6"]["stretches_5"], rows["-6"]["fair"]) == (F(39, 50) ** 5, 2)
    assert (rows["-3"]["stretches_3"], rows["-3"]["fair"]) == (F(41, 75) ** 3, 1)


@pytest.mark.parametrize(
    ("option", "chances"), [("penalty-only", [72, 21]), ("both", [99, 21]), ("bonus-only", [99, 72])]
)
def test_repair(option, chances):
    rows = answer("omen", "repair", rulings={"repair-skill": option}).table("repairs")
    assert [100 * row["success"] for row in rows[:2]] == chances


def test_brewing():
    found = answer("omen", "brewing")
    row = keyed(found.table("brews"), "ingredients")["Medicine, Normal"]
    assert (row["spent"], row["net_0"], row["net_9"], row["best"]) == (4, F(36, 25), F(91, 25), 4)
    assert {"medicine:normal", "poison:normal", "battle-drug:normal"} <= set(found.subjects("never-pays"))
    assert "medicine:poor" in found.subjects("pays")
    assert (found.subjects("worse-is-stronger"), found.subjects("free-effect")) == (
        ["battle-drug"],
        ["sleeping"],
    )
    stronger = changed("omen", "extracts.medicine.doses.excellent.heals", 6)
    assert "medicine:normal" in answer("omen", "brewing", rules=stronger).subjects("pays")


def test_crafting_materials_stations_and_modifiers():
    crafting = answer("omen", "crafting")
    first = crafting.table("recipes")[0]
    assert (first["made"], first["hours"]) == (F(45, 100), 16 / F(45, 100))
    assert "melee-weapon:krestaul" in crafting.subjects("never-pays")
    gear = answer("omen", "gear")
    assert [row["speed"] for row in gear.table("stations")] == [2, F(4, 5), F(8, 41)]
    assert {F(5, 6), F(1, 2)} == {row["wear"] for row in gear.table("materials")}
    assert "bronze" in gear.subjects("dominated-material")
    cheaper = changed("omen", "materials.bronze.price", 4)
    assert "bronze" not in answer("omen", "gear", rules=cheaper).subjects("dominated-material")
    assert "melee.light:bright=dim" in answer("omen", "modifiers").subjects("same-odds")
    dimmer = changed("omen", "modifiers.light-for-moving.rows.dim.resistance", 1)
    assert "melee.light:bright=dim" not in answer("omen", "modifiers", rules=dimmer).subjects("same-odds")


@pytest.mark.parametrize("game", catalog.GAME_IDS)
def test_every_topic_answers_with_every_ruling_changed(game):
    rulings = {key: list(row.options)[-1] for key, row in catalog.game(game).rules().tables.rulings.items()}
    audit = balance.audit(game=game, rulings=rulings)
    assert all(topic.answer.findings and topic.answer.assumptions for topic in audit.topics.values())
    assert audit.rulings
    assert audit.rulings.items() <= rulings.items()
