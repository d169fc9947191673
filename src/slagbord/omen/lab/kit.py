"""A fighter in the lab, and how it spends its Handlingspoäng."""

from typing import NamedTuple

from slagbord.core.combat.arena import Tactic
from slagbord.messages import msg
from slagbord.omen.rules.tables import OmenRules
from slagbord.omen.sheet.character import OmenCharacter
from slagbord.omen.sheet.items import MELEE_WEAPON, RANGED_WEAPON, Item
from slagbord.omen.tabletop.state.fight import COUNTER

MOST_ATTACKS = 4

TURN = Tactic(
    "turn",
    msg("How a turn in melee is spent, as far as the Handlingspoäng go"),
    {
        "guard": msg("One Anfall, and Gard."),
        "counter": msg("Gard with Motvärn, and an Anfall only if a point is left."),
        "all-out": msg("Anfall for every point, four at most, and no defence."),
        "manoeuvre": msg("A Manöver and an Anfall, and no defence."),
        "duck": msg("One Anfall, and Ducka against shots."),
    },
)
DISTANCE = Tactic(
    "distance",
    msg("How far off, within its range, a bow that is listed first is shot until melee comes"),
    {
        "25": msg("From 25 m."),
        "10": msg("From 10 m."),
        "50": msg("From 50 m."),
        "100": msg("From 100 m."),
        "melee": msg("Nobody shoots: all begin in Närstrid."),
    },
)

_WISHES = {
    "guard": ("attack", "guard"),
    "counter": ("guard", COUNTER, "attack"),
    "all-out": ("attack",) * MOST_ATTACKS,
    "manoeuvre": ("manoeuvre", "attack"),
    "duck": ("attack", "duck"),
}
_SHOOTING = ("load", "shoot", "duck")


class TurnScript(NamedTuple):
    attacks: int
    aim: int
    defences: tuple[str, ...]

    @staticmethod
    def of(rules: OmenRules, wishes: tuple[str, ...]) -> "TurnScript":
        """Pay for the wishes in order, up to the first that cannot be paid for."""
        points, bought = rules.tables.fight.action_points, []
        for action in wishes:
            if (points := points - rules.tables.fight_actions[action].cost) < 0:
                break
            bought.append(action)
        return TurnScript(
            bought.count("attack") + bought.count("shoot"),
            min(bought.count("manoeuvre"), rules.tables.attacks.most_aim),
            tuple(action for action in bought if action in rules.tables.defences or action == COUNTER),
        )


class Kit:
    """What a fighter brings to a fight. Equal sheets share one, so it is compared by identity."""

    def __init__(self, rules: OmenRules, sheet: OmenCharacter, turn: str, distance: str) -> None:
        self.sheet, self.choices = sheet, (turn, distance)
        self.in_melee, self.at_range = TurnScript.of(rules, _WISHES[turn]), TurnScript.of(rules, _SHOOTING)
        first = next(iter(sheet.ready(rules.tables, MELEE_WEAPON, RANGED_WEAPON)), None)
        shoots = first and first.kind == RANGED_WEAPON and distance != "melee" and self.at_range.attacks
        self.bow: Item | None = first if shoots else None
        self.distance = min(float(distance), self.bow.range or float(distance)) if self.bow else None

    def start(self) -> "State":
        """Return the first state, in the defence that it means to keep."""
        return State(self, self.bow is None, (self.at_range if self.bow else self.in_melee).defences)


class State(NamedTuple):
    kit: Kit
    engaged: bool
    """It is in Närstrid."""
    defences: tuple[str, ...]

    @property
    def turn(self) -> TurnScript:
        return self.kit.in_melee if self.engaged else self.kit.at_range
