"""Lists the choices that OMEN leaves to those who fight."""

from slagbord.core.combat.arena import Lengths, Tactic
from slagbord.messages import Message, msg
from slagbord.omen.tabletop.state.fight import COUNTER

BEST, SPELL = "best", "spell"
CLOSE, RANGE, END = "close-in", "get-in-range", "end"
"""A move into Närstrid, a move until the bow reaches, and ending the turn."""

TURN = Tactic(
    "turn",
    msg("How a turn in melee is spent, as far as the Handlingspoäng go"),
    {
        "guard": msg("One Anfall, and Gard."),
        "counter": msg("Gard with Motvärn, and an Anfall only if a point is left."),
        "all-out": msg("Anfall for every point, four at most, and no defence."),
        "manoeuvre": msg("A Manöver and an Anfall, and no defence."),
        "duck": msg("One Anfall, and Ducka against shots."),
        "throw": msg("Throw every weapon but the last until melee comes, then one Anfall and Gard."),
        SPELL: msg("The first of one's spells that strikes an enemy, then Anfall and Gard."),
        BEST: msg("Whatever gives the best chance, worked out for a duel."),
    },
)


def _from(metres: int) -> Message:
    return msg("From {metres} m.", metres=metres)


DISTANCE = Tactic(
    "distance",
    msg("How far apart the sides start. If nobody shoots, the default is melee"),
    {
        **{str(metres): _from(metres) for metres in (25, 10, 50, 100)},
        "melee": msg("Nobody shoots: all begin in Närstrid."),
    },
    lengths=Lengths(100, _from),
)
LIGHT = Tactic(
    "light",
    msg("Lighting"),
    {"bright": msg("Bright"), "dim": msg("Dim"), "dark": msg("Dark"), "glare": msg("Sun in the eyes")},
)
COMPLICATION = Tactic(
    "complication",
    msg("When a player character takes a Komplikation"),
    {
        "never": msg("Never."),
        "wear": msg("Whenever it lifts the result, at the cost of Slitage."),
        "damage": msg("Whenever it lifts the result, at the cost of Skada where the roll allows it."),
    },
)

IN_MELEE = {
    "guard": ("attack", "guard"),
    "counter": ("guard", COUNTER, "attack"),
    "all-out": ("attack",) * 4,
    "manoeuvre": ("manoeuvre", "attack"),
    "duck": ("attack", "duck"),
    "throw": ("attack", "guard"),
}
"""What each script wishes for, in order. A wish that the rules refuse is passed over."""
SHOOTING = (RANGE, "load", "shoot", "duck")
THROWING = (RANGE, "throw", "guard")
UNDER_FIRE = ("duck",)
"""What one who stops short of an archer wishes for first."""
