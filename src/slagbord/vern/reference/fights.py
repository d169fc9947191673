"""The round, the attack, HP and Slitasje."""

from slagbord.core.chapters import Article, GridRow, Point, grid, in_force, joined
from slagbord.messages import msg
from slagbord.vern.rules.distances import LONG_REACH, REACH
from slagbord.vern.rules.tables import VernRules
from slagbord.vern.tabletop.procedures.turns import PHASES


def entries(rules: VernRules) -> list[Article]:
    numbers = rules.tables.numbers
    phases = joined(" → ", [title for phase, title in PHASES.items() if phase != "now"])
    initiative = msg(
        "The higher {die} wins initiative. Ties are rolled again.", die=f"d{numbers.initiative_die}"
    )
    steel = msg(
        "A blow that Vern {vern} or more stops gives the weapon {wear} Slitasje.",
        vern=numbers.steel_vern,
        wear=numbers.steel_wear,
    )
    faces = [GridRow((step.face, step.points)) for step in numbers.wear]
    return [
        Article(
            "round",
            msg("Initiative and phases"),
            [
                Point(phases, formula=True),
                Point(initiative),
                Point(
                    msg("The action and its implement are declared and binding. The target is chosen later.")
                ),
                in_force(rules, "initiative-frequency"),
                in_force(rules, "declaration-order"),
                in_force(rules, "phase-order"),
            ],
            commands=[
                "initiative",
                "start-fight",
                "declare",
                "pass",
                "join-fight",
                "leave-fight",
                "end-fight",
            ],
            notes=["initiative", "actions"],
            screen_notes=["actions"],
            terms=["Initiativ", "Faser"],
        ),
        Article(
            "attack",
            msg("Attack"),
            [
                Point(
                    msg("Attack test → the target's Unnvike → damage die − Vern → Slitasje"),
                    "assumed",
                    formula=True,
                ),
                Point(msg("Makt below the weapon's requirement gives Ulempe.")),
                in_force(rules, "weapon-attribute"),
                in_force(rules, "off-range"),
            ],
            status="assumed",
            commands=["attack", "define-monster", "spawn", "template", "encounter", "start-encounter"],
            rulings=["damage-attribute", "blank-requirement"],
            notes=["who-rolls", "damage", "ranges"],
            screen_notes=["who-rolls"],
            terms=["Angrep", "Unnvike", "dodge"],
        ),
        Article(
            "positions",
            msg("Positions"),
            [
                Point(
                    msg("In a round one moves up to one's Skritt: in one's own phase, before the action."),
                    "assumed",
                ),
                Point(
                    msg("Melee reaches {reach} Skritt, or {long} with Langt.", reach=REACH, long=LONG_REACH),
                    "assumed",
                ),
                in_force(rules, "range-bands"),
            ],
            status="assumed",
            commands=["move"],
            on_screen=False,
        ),
        Article(
            "hit-points",
            msg("HP and recovery"),
            status="assumed",
            commands=["damage", "heal", "rest", "wait", "repair"],
            notes=["hit-points", "recovery"],
            screen_notes=["hit-points"],
        ),
        Article(
            "wear",
            msg("Wear (Slitasje)"),
            [
                Point(msg("Slitasje comes off a weapon's Holdbarhet and an armour's Vern.")),
                in_force(rules, "wear-faces"),
                in_force(rules, "wear-on"),
            ],
            [grid([msg("The damage die"), msg("Slitasje")], faces)],
            rulings=["wear-timing", "harmless-wear", "ranged-wear", "natural-wear"],
            notes=["worn-out"],
            screen_notes=["worn-out"],
            terms=["6/12"],
        ),
        Article(
            "steel-on-steel",
            rules.tables.rulings["steel-on-steel"].title,
            [Point(steel, "draft")],
            status="draft",
            rulings=["steel-on-steel", "steel-trigger"],
            on_screen=rules.option("steel-on-steel") == "on",
        ),
    ]
