"""Lists the choices that Vern leaves to those who fight."""

from slagbord.core.combat.arena import Lengths, Tactic
from slagbord.messages import Message, msg

BEST = "best"

TURN = Tactic(
    "turn",
    msg("What a fighter declares"),
    {
        "attack": msg("An attack with the weapon in hand, and then with the spares as they are listed."),
        "throw": msg("A throw with each Kastbar weapon, as long as another weapon is left."),
        BEST: msg("Whatever gives the best chance, worked out for a duel."),
    },
)


def _from(steps: int) -> Message:
    return msg("From {steps} Skritt.", steps=steps)


DISTANCE = Tactic(
    "distance",
    msg("How far apart the sides start"),
    {
        "melee": msg("No positions: everyone is within reach."),
        **{str(steps): _from(steps) for steps in (6, 12, 18, 36)},
    },
    lengths=Lengths(36, _from),
)
RANGE = Tactic(
    "range",
    msg("How far off a bow or sling is used"),
    {
        "melee": msg("In the nearest band, where the fight begins."),
        "best": msg("Always at its best range."),
    },
)
MAGIC = Tactic(
    "magic",
    msg("When to cast the first spell on the sheet that does damage"),
    {
        "always": msg("In every round, at one enemy."),
        "unarmed": msg("When no weapon is left."),
        "never": msg("Not at all."),
        "heal": msg("In every round, but at half HP or less the caster heals itself instead."),
    },
)
LIGHT = Tactic(
    "light",
    msg("Lighting"),
    {"unset": msg("Not set"), "bright": msg("Bright"), "dim": msg("Dim"), "dark": msg("Dark")},
)
