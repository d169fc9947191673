"""Every table against the source, on both sides of each boundary."""

import pytest

from slagbord.core.model import validated
from slagbord.core.rules.tables import read_data
from slagbord.errors import InputError
from slagbord.omen import GAME, Check, Craft, Fall, Ranged, Wear
from slagbord.omen.rules.tables import OmenTables

LADDER = {
    "very-easy": 0,
    "easy": 3,
    "fairly-easy": 6,
    "normal": 9,
    "fairly-hard": 12,
    "hard": 15,
    "very-hard": 18,
}
ATTITUDE = {"positive": -3, "neutral": 0, "sceptical": 3, "negative": 6}
RESISTANCE = [
    ("check mobility sense information track lockpick", "difficulty", LADDER),
    ("repair stop-bleeding vigilance track", "light", {"bright": 0, "dim": 3, "dark": 6}),
    ("melee ranged mobility", "light", {"bright": 0, "dim": 0, "dark": 3}),
    ("vigilance sense", "alertness", {"alert": -3, "normal": 0, "busy": 3}),
    ("brew information", "knowledge", {"deep": 0, "basic": 6, "none": 9}),
    ("stop-bleeding", "patient", {"unhurt": 0, "wounded": 6, "down": 9}),
    (
        "vigilance",
        "exposure",
        {"very-exposed": 0, "exposed": 3, "fairly-exposed": 6, "fairly-hidden": 9, "hidden": 12},
    ),
    ("vigilance", "activity", {"active": -3, "approaching": -3, "circling": 0, "hiding": 3}),
    ("influence", "leverage", {"total": -6, "great": -3, "some": 0, "none": 3}),
    ("influence", "toward_speaker", ATTITUDE),
    ("influence", "toward_words", ATTITUDE),
    ("ranged", "distance", {0: 6, 25: 6, 25.5: 9, 50: 9, 51: 12, 100: 12, 101: 15, 200: 15}),
    ("ranged", "wind", {True: 3}),
    ("ranged", "moving", {True: 3}),
    ("craft repair track", "untrained", {True: 6}),
    ("repair", "wear", {1: 3, 2: 6, 3: 9}),
    ("repair", "unusable", {True: 3}),
    ("repair", "soft_kit", {True: 3}),
    ("melee ranged vigilance influence", "defence", {4: 4}),
]
RECIPES = {
    "melee-weapon": ((1, 2, 4), {"primitive": 6, "bronze": 9, "iron": 9, "wardglass": 12, "krestaul": 15}),
    "ranged-weapon": ((1, 2, 4), {"soft": 9, "primitive": 9, "bronze": 9, "iron": 9}),
    "armour": ((2, 4, 8), {"soft": 6, "bronze": 9, "iron": 9, "krestaul": 15}),
    "shield": ((1, 2), {"soft": 6, "primitive": 6, "bronze": 9, "iron": 9, "krestaul": 15}),
    "travel-gear": ((1, 2, 4), {"soft": 9}),
    "rough-kit": ((1, 2, 4), {"primitive": 6, "bronze": 9, "iron": 9, "krestaul": 15}),
    "sewing-kit": ((1, 2, 4), {"primitive": 9}),
    "brewing-kit": ((1, 2, 4), {"bronze": 9, "iron": 9}),
    "knowledge-kit": ((1, 2, 4), {"paper": 9, "soft": 9, "primitive": 9}),
    "rope": ((1, 2, 4), {"soft": 9}),
}
HARD_ONLY = {
    ("ranged-weapon", "medium"),
    ("ranged-weapon", "heavy"),
    ("armour", "heavy"),
    ("shield", "light"),
}


def action(check, **values):
    return GAME.actions(GAME.rules())[check](**values)


@pytest.mark.parametrize(
    ("degree", "ends"),
    [("VML", (-5, 6)), ("ML", (7, 9)), ("DL", (10, 12)), ("L", (13, 15)), ("VL", (16, 40))],
)
def test_bands(degree, ends):
    assert [Check(base=end - 2).roll(dice=[1, 1]).outcome.degree for end in ends] == [degree, degree]


@pytest.mark.parametrize(("checks", "field", "rows"), RESISTANCE)
def test_resistance(checks, field, rows):
    for check in checks.split():
        assert {row: action(check, **{field: row}).roll(seed=1).outcome.resistance for row in rows} == rows


@pytest.mark.parametrize(
    ("check", "values", "effect", "by_degree"),
    [
        ("melee", {}, "damage_dice", [0, 2, 3, 4, 4]),
        ("melee", {}, "counter_dice", [0, 0, 0, 0, 0]),
        ("melee", {"counter": True}, "counter_dice", [4, 4, 3, 2, 0]),
        ("ranged", {}, "damage_dice", [0, 1, 2, 3, 4]),
        ("craft", {"material_quality": "excellent"}, "quality", [None, None, "poor", "normal", "excellent"]),
        ("craft", {}, "quality", [None, None, "poor", "normal", "normal"]),
        ("craft", {"material_quality": "poor"}, "quality", [None, None, "poor", "poor", "poor"]),
        ("craft", {"units": 5}, "material_saved", [0, 2, 0, 0, 0]),
        ("craft", {"units": 1}, "material_saved", [0, 0, 0, 0, 0]),
        ("brew", {}, "quality", [None, None, "poor", "normal", "excellent"]),
        ("brew", {"ingredient_quality": "poor"}, "quality", [None, None, "poor", "normal", "normal"]),
        ("repair", {}, "wear_removed", [0, 0, 1, 2, 3]),
        ("repair", {"wear": 1, "resistance": -3}, "wear_removed", [0, 0, 1, 1, 1]),
        ("repair", {}, "material_spent", [1, 0, 1, 1, 1]),
        ("mobility", {}, "sprint_units", [0, 0, 1, 2, 4]),
        ("mobility", {}, "fast_units", [0, 0, 0, 1, 2]),
        ("track", {}, "km_per_8h", [0, 0, 5, 10, 20]),
        ("lockpick", {}, "opened", [False, False, True, True, True]),
        ("lockpick", {"burglar": True}, "minutes", [1, 1, 10, 1, 0]),
    ],
)
def test_results(check, values, effect, by_degree):
    rolls = [action(check, base=base, **values).roll(dice=[1, 1]) for base in (4, 7, 10, 13, 16)]
    assert [roll.outcome.effects[effect] for roll in rolls] == by_degree


@pytest.mark.parametrize("check", ["vigilance", "sense"])
def test_awareness(check):
    rolls = ([3, 3], [4, 4, 4], [4, 4, 5], [5, 5], [7, 8], [8, 8])
    states = [action(check).roll(dice=dice).outcome.effects["state"] for dice in rolls]
    assert states == ["unaware", "unaware", "surprised", "surprised", "surprised", "ready"]


def test_group_sizes():
    bonuses = [Ranged(shooters=size).roll(seed=1).outcome.value for size in range(1, 14)]
    assert bonuses == [0, 3, 3, 6, 6, 9, 9, 12, 12, 12, 12, 15, 15]


@pytest.mark.parametrize(
    ("values", "resistance", "strain"),
    [
        ({"targets": 4}, 0, 5),
        ({"shooters": 2, "targets": 4}, 3, 10),
        ({"shooters": 4, "targets": 2}, 3, 20),
        ({"shield": True, "targets": 2}, 0, 8),
        ({"distance": 20, "weapon_range": 40}, 6, 20),
        ({"distance": 21, "weapon_range": 40}, 6, 12),
        ({"sharpshooter": True}, 0, 20),
        ({"sharpshooter": True, "aim": 1}, 0, 28),
        ({"sharpshooter": True, "aim": 2}, 0, 28),
    ],
)
def test_what_changes_a_shots_harm(values, resistance, strain):
    shot = Ranged(base=30, **values).roll(dice=[5] * 6).outcome
    assert (shot.resistance, shot.effects["strain"]) == (resistance, strain)


def test_friendly_fire_spares_the_target_and_ignores_the_sharpshooter():
    shot = Ranged(into_melee=True, sharpshooter=True, aim=1)
    dice = ([4, 4, 2, 5], [4, 4, 3, 5, 5], [1, 1, 5, 5, 5], [4, 4, 6, 5, 5, 5])
    effects = [shot.roll(dice=faces).outcome.effects for faces in dice]
    assert [(each["strain"], each["ally_strain"]) for each in effects] == [(7, 0), (0, 10), (0, 10), (0, 15)]


def test_recipes(cli):
    expected = {
        (item, material, weight): (resistance, count)
        for item, (units, materials) in RECIPES.items()
        for material, resistance in materials.items()
        for weight, count in zip(("light", "medium", "heavy"), units, strict=False)
        if material != "soft" or (item, weight) not in HARD_ONLY
    }
    listed = cli.json("omen recipes")["recipes"]
    assert {(row["id"], row["material"], row["weight"]) for row in listed} == set(expected)
    for (item, material, weight), (resistance, count) in expected.items():
        work = Craft(item=item, material=material, weight=weight, unsupported=True).roll(seed=1).outcome
        assert (work.resistance, work.effects["hours"]) == (resistance, 16 * count)


@pytest.mark.parametrize(
    ("line", "hours"),
    [
        ("craft --station light", 8),
        ("craft --station medium", 4),
        ("craft --station heavy", 2),
        ("craft --small-kit", 32),
        ("craft --take-time", 32),
        ("craft --take-time --small-kit --station heavy", 8),
        ("brew", 4),
        ("brew --take-time", 8),
        ("repair", 2),
        ("repair --take-time", 4),
    ],
)
def test_hours(cli, line, hours):
    assert cli.json(f"omen {line}")["effects"]["hours"] == hours


@pytest.mark.parametrize(
    ("line", "resistance"),
    [
        ("poison --effect sleeping", 0),
        ("poison --effect fast-acting delayed discreet-taste", 9),
        ("medicine --effect antidote", 3),
        ("battle-drug --effect madness changed-duration", 6),
        ("visionary-drug --effect changed-duration", 3),
    ],
)
def test_extra_effects(cli, line, resistance):
    assert cli.json(f"omen brew --extract {line}")["resistance"] == resistance


def test_falls():
    def dice(height, **values):
        return Fall(height=height, **values).roll(dice=[6] * ("rope" in values)).outcome["damage_dice"]

    heights = (2, 2.1, 5, 5.1, 10, 10.1)
    assert [dice(height) for height in heights] == [0, 2, 2, 4, 4, 8]
    assert [dice(height, helpless=True) for height in heights] == [2, 4, 4, 8, 8, 8]
    assert [dice(height, rope="normal") for height in heights] == [2, 2, 2, 2, 2, 2]
    grounds = ("soft", "uncomfortable", "unforgiving")
    assert [Fall(height=3, ground=each).roll(dice=[2, 5]).outcome["strain"] for each in grounds] == [2, 7, 13]


@pytest.mark.parametrize(
    ("material", "wear"), [("iron", [2, 1, 1, 1, 0, 0]), ("krestaul", [1, 1, 1, 0, 0, 0])]
)
def test_wear_rolls(material, wear):
    assert [Wear(material=material).roll(dice=[face]).outcome["wear"] for face in range(1, 7)] == wear


@pytest.mark.parametrize(
    ("path", "value", "named"),
    [
        ("materials.iron.hardness", "hard", "materials.iron.hardness"),
        ("materials.iron.hardnes", 2, "Did you mean “materials.iron.hardness”"),
        ("recipes.rope.resistance.sofft", 9, "Did you mean “soft”"),
        ("checks.melee.skill", "fencing", "checks.melee.skill"),
        ("checks.melee.results", {}, "at least 5"),
        ("degrees.ML.highest", 5, "degrees"),
        ("rulings.damage-die.options", {"d6": "A T6"}, "at least 2"),
    ],
)
def test_broken_data_is_rejected(path, value, named):
    data = table = read_data("slagbord.omen")
    *steps, key = path.split(".")
    for step in steps:
        table = table[step]
    table[key] = value
    with pytest.raises(InputError, match=named):
        validated(OmenTables, data)
