"""Turns, defences, damage, bleeding and falls."""

from dataclasses import replace

from slagbord.core.chapters import (
    Article,
    GridRow,
    Point,
    grid,
    in_force,
    joined,
    labelled,
    row_of,
    term,
    terms_of,
)
from slagbord.core.combat.positions import tidy
from slagbord.core.effects.wording import duration_text
from slagbord.messages import Argument, msg, signed
from slagbord.omen.rules.play_tables import FightAction
from slagbord.omen.rules.tables import OmenRules, OmenTables
from slagbord.omen.tabletop.procedures.moving import metres_at


def entries(rules: OmenRules) -> list[Article]:
    return [_turns(rules), _defences(rules), _damage(rules), _falls(rules)]


def _turns(rules: OmenRules) -> Article:
    tables = rules.tables
    costs = [row_of(action, action.cost) for action in tables.fight_actions.values()]
    alert = joined(
        ": ", [term(tables.checks["vigilance"]), term(tables.modifiers["alertness"].rows["alert"])]
    )
    return Article(
        "turns",
        msg("Turns (Stridsrunda)"),
        [
            Point(
                labelled(msg("Handlingspoäng in a turn"), tables.fight.action_points), "assumed", formula=True
            ),
            Point(msg("One cannot move and shoot in the same round.")),
            Point(msg("A loaded weapon other than a Låsbåge allows only a Lugn move."), on_screen=False),
            Point(
                msg("Foes in a melee strike for free at one who aims, loads or leaves without Dra sig ur.")
            ),
            Point(joined("", ["1 Enhet = ", tables.fight.metres_per_unit, " m"])),
            Point(
                msg("Närstrid needs the same Enhet: those with positions must be less than 1 Enhet apart.")
            ),
            in_force(rules, "move-length"),
            *(
                Point(msg("{action} gives {condition}.", action=term(each), condition=_given(tables, each)))
                for each in tables.fight_actions.values()
                if each.gives
            ),
        ],
        [
            grid([msg("Action"), msg("Handlingspoäng")], [*costs, GridRow((alert, tables.fight.alert_cost))]),
            grid(
                [msg("Speed"), msg("Metres in one Förflyttning")],
                [row_of(each, tidy(metres_at(rules, each.id))) for each in tables.speeds.values()],
            ),
        ],
        status="assumed",
        commands=[
            "start-fight",
            "join-fight",
            "leave-fight",
            "next-turn",
            "reorder",
            "end-fight",
            "move",
            "fight-action",
            *("define-monster", "spawn", "template", "encounter", "start-encounter"),
        ],
        notes=["fight-procedure"],
    )


def _given(tables: OmenTables, action: FightAction) -> Argument:
    condition = tables.conditions[str(action.gives)]
    return tuple(filter(None, (term(condition), duration_text(action.lasts or condition.lasts))))


def _defences(rules: OmenRules) -> Article:
    tables, rows = rules.tables, []
    for defence in tables.defences.values():
        parts: list[Argument] = [term(tables.attributes[defence.attribute])]
        parts += [msg("Weapon")] if defence.weapon else []
        parts += [msg("Antal")] if tuple(defence.against) == ("ranged",) else []
        value = (joined(" + ", parts), *([msg("Liggande afterwards")] if defence.prone else []))
        rows.append(row_of(defence, value, terms_of(tables.checks, defence.against)))
    bonus = tables.fight.guard_skill_bonus if rules.option("guard-skill") == "adds" else 0
    skill = labelled(tables.rulings["guard-skill"].title, signed(bonus))
    return Article(
        "defences",
        msg("Defences"),
        [replace(in_force(rules, "guard-skill"), text=skill)],
        [grid([msg("Defence"), msg("Motstånd"), msg("Against")], rows)],
        status="assumed",
        commands=["defend"],
        notes=["states"],
    )


def _damage(rules: OmenRules) -> Article:
    bleedings = [row_of(row, row.damage) for row in rules.tables.bleedings.values()]
    return Article(
        "damage",
        msg("Damage (Påfrestning)"),
        [
            in_force(rules, "damage-die"),
            in_force(rules, "damage-bonus"),
        ],
        [grid([msg("Bleeding"), msg("Skada at the start of a turn")], bleedings)],
        status="assumed",
        commands=["damage", "heal", "rest", "wait"],
        rulings=["rest-fatigue"],
        notes=["strain-split", "thresholds", "armour-values"],
        screen_notes=["strain-split", "thresholds"],
    )


def _falls(rules: OmenRules) -> Article:
    tables = rules.tables
    above = "≥" if rules.option("fall-boundary") == "inclusive" else ">"
    heights = [GridRow((f"{above}{row.metres} m", row.dice)) for row in tables.falls.heights]
    grounds = [row_of(ground, signed(ground.damage_bonus)) for ground in tables.grounds.values()]
    return Article(
        "falls",
        msg("Fall"),
        [
            Point(
                msg("A climber falls from half way. Armour protects. A Handlöst fall counts one row worse.")
            ),
            Point(msg("A rope that holds its Slitageslag makes it the first row, with no Skadebonus.")),
        ],
        [
            grid([msg("Height"), msg("Damage dice")], heights),
            grid([msg("Ground"), msg("Skadebonus")], grounds),
        ],
        commands=["fall"],
        rulings=["fall-boundary", "helpless-fall", "rope-holds", "rope-short-fall", "fall-strain"],
    )
