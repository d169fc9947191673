"""The roll that every check shares."""

from slagbord.core.chapters import Article, GridRow, Point, grid, joined, named, row_of
from slagbord.core.rules.tables import removed_rows
from slagbord.messages import msg, signed
from slagbord.omen.rules.tables import OmenRules, OmenTables


def check_dice(tables: OmenTables) -> str:
    return f"{tables.roll.dice}T{tables.roll.sides}"


def spans(tables: OmenTables) -> dict[str, str]:
    """Describe each degree's Utfall."""
    found, below = {}, None
    for band in tables.degrees.values():
        if below is None:
            found[band.id] = f"≤{band.highest}"
        else:
            found[band.id] = f"≥{below + 1}" if band.highest is None else f"{below + 1}–{band.highest}"
        below = band.highest
    return found


def entries(rules: OmenRules) -> list[Article]:
    tables, roll = rules.tables, rules.tables.roll
    value = [
        msg("Grundegenskap"),
        joined(" ", [roll.skill_bonus, "(Grundfärdighet)"]),
        msg("Redskapspaket"),
        joined(" ", [roll.take_time_bonus, "(Ta sin tid)"]),
    ]
    degrees = [row_of(tables.degrees[degree], span) for degree, span in spans(tables).items()]
    ladder = [row_of(step, step.resistance) for step in tables.modifiers["difficulty"].rows.values()]
    costs = [GridRow((named(cost),), cost.status, cost.spellings) for cost in tables.complications.values()]
    return [
        Article(
            "roll",
            msg("Framgångsslag"),
            [
                Point(joined("", ["Utfall = ", check_dice(tables), " + Värde − Motstånd"]), formula=True),
                Point(joined("", ["Värde = ", joined(" + ", value)]), formula=True),
                Point(
                    msg("Ta sin tid is declared before the roll.")
                    if "meticulous" in removed_rows(tables.skills)
                    else msg(
                        "Ta sin tid is declared before the roll. Noggrann may reroll it once a Spelmöte."
                    )
                ),
                Point(msg("You may lower your own Utfall.")),
            ],
            [
                grid([msg("Degree of success"), msg("Utfall")], degrees),
                grid([tables.modifiers["difficulty"].label, msg("Motstånd")], ladder),
            ],
            commands=["new-session", "scene"],
            rulings=["negative-resistance"],
            notes=["resistance-once", "static-defence"],
        ),
        Article(
            "advantage",
            msg("Fördel"),
            [
                Point(msg("Each Fördel adds a die, and one die of your choice is then dropped.")),
                Point(msg("Opposing Fördel cancels."), in_book=False),
            ],
            rulings=["advantage-cancel"],
            notes=["advantage-choice"],
            terms=["advantage"],
        ),
        Article(
            "risky",
            msg("Riskabelt"),
            [
                Point(
                    msg(
                        "Riskabelt: an Utfall divisible by {divisor} is an Olycka.",
                        divisor=roll.mishap_divisor,
                    )
                ),
                Point(msg("It cannot be lowered or take a Komplikation.")),
            ],
            rulings=["mishap-below-one"],
            terms=["risky", "mishap", "Olycka"],
        ),
        Article(
            "complication",
            msg("Komplikation"),
            [
                Point(
                    msg(
                        "After the roll, a player character may take {bonus} at a cost.",
                        bonus=signed(roll.complication_bonus),
                    )
                ),
                Point(msg("The game master can spend a Komplikationspoäng on an NPC's Fördel against you.")),
                Point(
                    msg("In Rörlighet and Följa spår, the Slitage falls on an item picked at random."),
                    "interpreted",
                    on_screen=False,
                ),
            ],
            [grid([msg("Cost of the Komplikation")], costs, on_screen=False)],
            rulings=["complication-wear"],
            notes=["one-complication", "point-holder"],
            terms=["complication"],
        ),
    ]
