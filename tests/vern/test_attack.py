from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product
from random import Random

import pytest
from icepool import d

from slagbord.campaign.visibility.marking import marked_lines
from slagbord.campaign.visibility.sight import lines_in_sight
from slagbord.core.actions.questions import Progress
from slagbord.core.actions.run import Run
from slagbord.errors import InputError, RuleError
from slagbord.vern import GAME, Attack, AttackOutcome
from slagbord.vern.rules.attack import attack_odds
from slagbord.vern.rules.attack_plan import plan_attack
from slagbord.vern.rules.fighters import Fighter, Situation
from slagbord.vern.rules.gear import Armour, Weapon

TRAITS = {"trait-effects": "on"}


def hit(weapon, face, rulings=None, **more):
    return Attack(weapon=weapon, might=3, **more).roll(dice=[20, face], rulings=rulings).outcome


def hit_chance(weapon, rulings=None, **more):
    return Attack(weapon=weapon, **more).odds(rulings=rulings)["hit"].probability(True)


@pytest.mark.parametrize(("face", "wear"), [(5, 0), (6, 1), (7, 0), (11, 0), (12, 2)])
def test_six_twelve(face, wear):
    assert hit("Stridsøks", face, armour="Naglet Lær") == AttackOutcome(True, False, face - 3, wear, wear)


def test_wear_stops_at_what_is_left():
    result = Attack(weapon="Stridsøks", might=2, durability=1, armour="Vams").roll(dice=[20, 12])
    assert result.outcome == AttackOutcome(hit=True, damage=11, weapon_wear=1, armour_wear=1)
    assert result.report.data["weapon_broken"] is True
    assert hit("Klubbe", 6, armour="Lær", armour_left=0).armour_wear == 0


def test_damage_never_heals():
    assert hit("Kortbue", 1, vern=2) == AttackOutcome(hit=True)
    weak = Attack(weapon="Klubbe", might=-3).roll(dice=[20, 1], rulings={"damage-attribute": "on"})
    assert weak.outcome.damage == 0


def test_a_monster_makes_no_test_and_a_character_dodges():
    club = Attack(weapon="Klubbe", monster=True, dodge=True, armour="Vams")
    assert club.roll(dice=[11, 6]).outcome == AttackOutcome(True, False, 5, 1, 1)
    assert club.roll(dice=[12]).outcome == AttackOutcome(dodged=True)


def test_natural_gear_does_not_wear_and_a_monster_does_not_dodge():
    rules = GAME.rules()
    beast = Fighter(monster=True, armour=Armour(vern=2, natural=True))
    odds = attack_odds(rules, plan_attack(rules, beast, Weapon("Claws", 6), beast, Situation()))
    assert odds.weights == {AttackOutcome(True, damage=n): 1 if n else 2 for n in range(5)}


@pytest.mark.parametrize(
    ("weapon", "more", "chance"),
    [
        ("Stridshammer", {"might": 3}, Fraction(12, 20)),
        ("Stridshammer", {"might": 2}, Fraction(11, 20) ** 2),
        ("Stridshammer", {"might": 2, "courage": 6}, Fraction(11, 20) ** 2),
        ("Klubbe", {"might": -1}, Fraction(8, 20)),
        ("Kortsverd", {"might": 2, "agility": 3}, Fraction(12, 20)),
        ("Kortsverd", {"might": 2, "agility": 3, "own_armour": "Hel-Harnisk"}, Fraction(11, 20)),
        ("Dolk", {"agility": 0, "own_armour": "Kyriass"}, Fraction(8, 20)),
        ("Langbue", {"might": 1}, Fraction(9, 20)),
        ("Langbue", {"might": 1, "range": "N"}, Fraction(9, 20) ** 2),
        ("Langbue", {"might": 1, "range": "KA"}, Fraction(9, 20)),
        ("Kortbue", {"range": "medium"}, Fraction(9, 20)),
        ("Kortbue", {"range": "long"}, Fraction(9, 20) ** 2),
        ("Kniv", {"range": "short", "awareness": 3}, Fraction(9, 20)),
        ("Kniv", {"range": "medium"}, Fraction(9, 20) ** 2),
    ],
)
def test_chance_to_hit(weapon, more, chance):
    assert hit_chance(weapon, **more) == chance


def test_two_hands_matter_only_for_a_versatile_weapon():
    assert hit("Langsverd", 8, two_handed=True).damage == 8
    for weapon, two_handed in (("Langsverd", False), ("Klubbe", True)):
        with pytest.raises(InputError, match="d6 cannot show 7"):
            hit(weapon, 7, two_handed=two_handed)


@pytest.mark.parametrize(("vern", "face", "wear"), [(6, 4, 0), (7, 4, 1), (7, 7, 1), (7, 8, 0), (7, 6, 2)])
def test_steel_on_steel(vern, face, wear):
    assert hit("Hellebard", face, {"steel-on-steel": "on"}, vern=vern).weapon_wear == wear


@pytest.mark.parametrize(
    ("weapon", "face", "more", "changes"),
    [
        ("Morgenstjerne", 6, {}, {"damage": 7}),
        ("Morgenstjerne", 5, {}, {}),
        ("Stridsklubbe", 6, {}, {"shaken": True}),
        ("Stridshammer", 6, {}, {}),
        ("Kårde", 4, {"vern": 2}, {"damage": 3}),
        ("Kårde", 4, {}, {}),
        ("Håndøks", 3, {"shield": "Buklare"}, {"shield_wear": 1}),
        (
            "Klubbe",
            6,
            {"shield": "Drageskjold", "armour": "Lær"},
            {"damage": 3, "armour_wear": 0, "shield_wear": 1},
        ),
        ("Klubbe", 6, {"shield": "Drageskjold", "shield_left": 0, "armour": "Lær"}, {}),
        ("Stridssliul", 6, {"shield": "Drageskjold", "armour": "Lær"}, {}),
        (
            "Stridsøks",
            12,
            {"shield": "Tårnskjold", "shield_left": 1, "armour": "Lær"},
            {"damage": 9, "armour_wear": 1, "shield_wear": 1},
        ),
    ],
)
def test_guessed_traits_on_a_hit(weapon, face, more, changes):
    plain = hit(weapon, face, **more)
    assert hit(weapon, face, TRAITS, **more) == plain._replace(**changes)
    assert all(getattr(plain, key) != value for key, value in changes.items())


@pytest.mark.parametrize(
    ("weapon", "held", "bonus"),
    [
        ("Klubbe", "Kårde", 1),
        ("Kortbue", "Buklare", 0),
        ("Kortbue", "Tårnskjold", 1),
        ("Klubbe", "Tårnskjold", 0),
        ("Stridssliul", "Buklare", 0),
    ],
)
def test_guessed_traits_on_a_dodge(weapon, held, bonus):
    attack = Attack(weapon=weapon, monster=True, dodge=True, target_weapon=held)
    assert attack.roll(dice=[15], rulings=TRAITS).report.data["dodge_total"] == 15 + bonus
    assert attack.roll(dice=[15]).report.data["dodge_total"] == 15


def test_a_subtle_weapon_needs_an_unaware_target():
    assert hit_chance("Dolk", TRAITS, unaware=True) == Fraction(11, 20)
    assert hit_chance("Dolk", TRAITS) == hit_chance("Dolk", unaware=True) == Fraction(9, 20)


@pytest.mark.parametrize(
    ("name", "two_handed", "reading", "hits"),
    [
        ("Kortsverd", False, "exact", 12),
        ("Langsverd", False, "exact", 18),
        ("Langsverd", True, "exact", 24),
        ("Tohåndssverd", False, "exact", 40),
        ("Stridsøks", False, "exact", Fraction(69, 4)),
        ("Langsverd", True, "at-least", 8),
        ("Tohåndssverd", False, "at-least", 8),
        ("Stridsøks", False, "at-least", Fraction(14856, 2401)),
        ("Stridsøks", False, "maximum", 24),
    ],
)
def test_mean_hits_until_a_weapon_breaks(name, two_handed, reading, hits):
    rules = GAME.rules().with_rulings({"wear-faces": reading})
    weapon, monster = Weapon.of(rules, name), Fighter(monster=True)

    @cache
    def lasts(left):
        if not left:
            return 0
        plan = plan_attack(
            rules, monster, weapon._replace(durability=left), monster, Situation(two_handed=two_handed)
        )
        wear = attack_odds(rules, plan).map(lambda outcome: outcome.weapon_wear)
        later = sum(chance * lasts(left - points) for points, chance in wear.items() if points)
        return (1 + later) / (1 - wear.probability(0))

    assert lasts(weapon.durability) == hits


def test_odds_equal_brute_force():
    counts = {key: Counter() for key in ("hit", "damage", "weapon_wear", "armour_wear")}
    for first, second, dodge, face in product(range(1, 21), range(1, 21), range(1, 21), range(1, 13)):
        lands = min(first, second) + 1 >= 10 and dodge + 2 - 1 < 12
        wear = {6: 1, 12: 2}.get(face, 0) * lands
        for key, value in zip(counts, (lands, max(0, face - 3) * lands, min(wear, 1), wear), strict=True):
            counts[key][value] += 1
    odds = Attack(
        weapon="Stridsøks",
        might=1,
        difficulty=10,
        durability=1,
        armour="Kyriass",
        dodge=True,
        target_agility=2,
    ).odds()
    for key, count in counts.items():
        assert dict(odds[key].items()) == {value: Fraction(n, 96_000) for value, n in count.items()}


@pytest.mark.parametrize("weapon", GAME.rules().tables.weapons.values(), ids=lambda row: row.id)
def test_every_weapon_against_every_armour_equals_icepool(weapon):
    hits = d(20).lowest(2 if weapon.requirement == 3 else 1) + 2 >= 12
    for armour in GAME.rules().tables.armours.values():
        damage = hits.if_else((d(weapon.die) - armour.vern).clip(0, None), 0)
        odds = Attack(weapon=weapon.name, armour=armour.name, might=2, agility=2, awareness=2).odds()
        assert dict(odds["damage"].items()) == {value: damage.probability(value) for value in damage}


def seen_by_players(attack, dice):
    run = Run(attack.title, Progress(given=dice), Random(0), "difficulty")
    rules = GAME.rules()
    lines = run.attempt(lambda run: attack.checked(rules).resolve(rules, run), rules).report.lines
    return lines_in_sight(marked_lines(lines, "difficulty", {}, ()))


def test_a_hidden_opposition_hides_the_numbers_of_the_target():
    one = Attack(
        weapon="Klubbe", difficulty=10, armour="Kyriass", dodge=True, target_agility=2, target_courage=3
    )
    other = Attack(weapon="Klubbe", difficulty=13, vern=7, dodge=True)
    assert seen_by_players(one, (18, 2, 3, 6)) == seen_by_players(other, (18, 5, 6))


def test_a_hidden_opposition_hides_the_difficulty_of_dodging():
    easy, hard = (
        seen_by_players(Attack(weapon="Klubbe", monster=True, dodge=True, dodge_difficulty=vg), (2, 4))
        for vg in (8, 16)
    )
    assert easy == hard
    assert [die.value for line in easy for die in line.dice] == [4]


@pytest.mark.parametrize(
    ("values", "error", "said"),
    [
        ({"weapon": "Langsvred"}, InputError, "Did you mean “Langsverd”"),
        ({"weapon": "Kniv", "armour": "Lær", "vern": 2}, InputError, "Give one of them"),
        ({"weapon": "Kniv", "shield": "Klubbe"}, InputError, "is unknown"),
        ({"weapon": "Kniv", "target_agility": 2}, InputError, "does not dodge"),
        ({"weapon": "Kniv", "armour_left": 2}, InputError, "Name the target's armour"),
        ({"weapon": "Kniv", "durability": 0}, RuleError, "is broken"),
        ({"weapon": "Kniv", "range": "long"}, RuleError, "from Near to Short"),
        ({"weapon": "Klubbe", "range": "short"}, RuleError, "only in melee"),
        ({"weapon": "Kortbue", "thrown": True}, RuleError, "cannot be thrown"),
    ],
)
def test_refusals(values, error, said):
    with pytest.raises(error, match=said):
        Attack(**values).odds()
