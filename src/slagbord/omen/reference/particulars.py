"""What single checks have beyond their row of data."""

from slagbord.core.chapters import Article, GridRow, Point, RuleTable, grid, labelled, term
from slagbord.messages import counted, msg, signed
from slagbord.omen.rules.tables import OmenRules, OmenTables

_DEFENDED = Point(msg("The target's defence adds to the Motstånd."), link="defences")


def particulars(rules: OmenRules) -> dict[str, Article]:
    """Describe what is particular to each check, by its id.

    Their ids and titles are replaced by the check's.
    """
    tables, nameless = rules.tables, msg("Checks")
    bonus = signed(tables.roll.skill_bonus)
    found = [
        Article(
            "melee",
            nameless,
            [
                _aim(tables, "manoeuvre"),
                _DEFENDED,
                Point(msg("Motvärn dice are the defender's, and count only with Motvärn.")),
            ],
            commands=["manoeuvre"],
            notes=["aim"],
        ),
        _ranged(rules),
        Article(
            "craft",
            nameless,
            [
                Point(
                    msg(
                        "It takes {hours} hours for each unit of material. Ta sin tid doubles that, and so "
                        "does a kit or station that is smaller than the item.",
                        hours=tables.crafting.hours_per_unit,
                    )
                ),
                Point(msg("The recipe gives the Motstånd. An item is never better than its material.")),
            ],
            rulings=["craft-doubling", "crafted-bonus"],
        ),
        Article(
            "brew",
            nameless,
            [
                Point(labelled(msg("Ingredients for a dose"), tables.brewing.ingredients_per_dose)),
                Point(
                    counted(
                        "The result is at most {count} quality above the worse ingredient.",
                        "The result is at most {count} qualities above the worse ingredient.",
                        tables.brewing.levels_above_ingredient,
                    )
                ),
            ],
            rulings=["brew-lowers"],
            notes=["brew-resistance"],
        ),
        _repair(rules),
        Article("stop-bleeding", nameless, rulings=["unhurt-patient", "last-bleed"], notes=["treatment"]),
        Article(
            "vigilance",
            nameless,
            [
                Point(labelled(msg("Vana that fits"), bonus)),
                Point(labelled(msg("Motstånd"), msg("The sneaker's Lönndom"))),
                Point(msg("A group makes one roll, with no bonus for its number. Ödesvalda roll apart.")),
            ],
            commands=["sneak"],
            notes=["stealth-value", "ready", "group-roll"],
        ),
        Article(
            "influence",
            nameless,
            [
                Point(
                    msg(
                        "The listener resists with Erfarenhetsbonus, and {bonus} each for Silvertunga, "
                        "Skärskåda and Beslutsam.",
                        bonus=bonus,
                    ),
                    "interpreted",
                )
            ],
            notes=["leverage"],
        ),
        Article(
            "lockpick",
            nameless,
            [
                Point(msg("Inbrott: the T3 for time always counts as 1.")),
                Point(msg("A try can be broken off at any time.")),
            ],
            commands=["lock", "show-lock"],
            notes=["lockpick-gear", "breaking-off"],
        ),
    ]
    return {entry.id: entry for entry in found}


def _aim(tables: OmenTables, action: str) -> Point:
    name = term(tables.fight_actions[action])
    return Point(msg("Each {action} adds 1, up to {most}.", action=name, most=tables.attacks.most_aim))


def _ranged(rules: OmenRules) -> Article:
    tables, shooting = rules.tables, rules.tables.shooting
    hindrances = [
        *(GridRow((f"≤{band.metres} m", band.resistance)) for band in shooting.distances),
        GridRow((msg("Wind"), shooting.wind)),
        GridRow((msg("The target runs sideways"), shooting.moving)),
    ]
    long_shot = signed(shooting.long_shot_bonus)
    return Article(
        "ranged",
        msg("Checks"),
        [
            _aim(tables, "aim"),
            _DEFENDED,
            Point(msg("Långskott, beyond half the weapon's range: Skadebonus {bonus}.", bonus=long_shot)),
            Point(msg("The shield takes {amount} off the Påfrestning.", amount=shooting.shield)),
            Point(msg("A shot into melee is Riskabelt, and an Olycka may hit an ally.")),
            Point(
                msg(
                    "Antal adds for both sides, but no more for the targets than for the shooters. Each "
                    "level that the targets are ahead halves the Påfrestning."
                )
            ),
        ],
        [
            grid([msg("Situation"), msg("Motstånd")], hindrances),
            grid(
                [msg("Antal"), msg("Bonus")],
                [GridRow((f"×{row.size}", signed(row.bonus))) for row in shooting.numbers],
            ),
            _friendly_fire(rules),
        ],
        commands=["aim", "load"],
        rulings=["friendly-fire", "shield-order", "group-size", "unaimed-sharpshooter", "throw-skill"],
        notes=["shot-complication", "shot-limits", "horde-wounds"],
    )


def _friendly_fire(rules: OmenRules) -> RuleTable:
    faces = rules.tables.shooting.friendly_fire[rules.option("friendly-fire")]
    rows = [
        GridRow((tuple(face for face, each in enumerate(faces, 1) if each == degree), degree), "interpreted")
        for degree in dict.fromkeys(filter(None, faces))
    ]
    return grid([labelled(msg("An ally is hit"), f"1T{len(faces)}"), msg("Counts as")], rows)


def _repair(rules: OmenRules) -> Article:
    tables, numbers = rules.tables, rules.tables.repairing
    rows = [
        *(GridRow((msg("{wear} Slitage", wear=wear), value)) for wear, value in enumerate(numbers.wear, 1)),
        GridRow((msg("The item is Obrukbar"), numbers.unusable)),
        GridRow((msg("The kit is 1 Hårdhet too soft"), numbers.soft_kit)),
    ]
    trained = Point(labelled(term(tables.skills["crafting"]), signed(numbers.training_bonus)))
    return Article(
        "repair",
        msg("Checks"),
        [
            Point(msg("It takes a unit of the item's material.")),
            *([] if rules.option("repair-skill") == "penalty-only" else [trained]),
        ],
        [grid([msg("Situation"), msg("Motstånd")], rows)],
        rulings=["repair-skill", "repair-three-wear", "repair-material"],
        notes=["very-soft-kit", "repair-without-kit"],
    )
