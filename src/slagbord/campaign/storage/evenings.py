"""Says where an entry stands among the evenings of play. The log, the recap and the backups go by this."""

from contextlib import suppress
from datetime import date, datetime, timedelta
from typing import NamedTuple

from slagbord.core.state.clock import NEW_SESSION
from slagbord.core.state.world import Body

_NIGHT = timedelta(hours=6)
"""Play before this time of day belongs to the evening before."""


def evening_of(time: datetime) -> date:
    return (time.astimezone() - _NIGHT).date()


class Bearing(NamedTuple):
    """What is stored beside an entry, so that sessions and their news are found without reading it."""

    evening: str = ""
    begins: bool = False
    """It starts a new session."""
    played: bool = False
    """It shows the party that this was play and not preparation: open dice, a page, or a player's deed."""
    notable: bool = False
    """It has a line for the recap."""


def bearing_of(body: Body) -> Bearing:
    """Read a raw entry. One from a damaged export has no bearing, and is refused when it is checked."""
    with suppress(LookupError, TypeError, ValueError, AttributeError, OverflowError, OSError):
        evening = str(evening_of(datetime.fromisoformat(body["time"])))
        if body.get("kind", "action") != "action":
            return Bearing(evening)
        lines, hidden = body["report"].get("lines", ()), set(body.get("hidden", ()))
        in_the_open = body.get("secrecy", "open") in ("open", "difficulty") and not body.get("covered")
        signs = (
            line.get("audience", "public") == "public" and hidden.isdisjoint(line.get("subjects", ()))
            for line in lines
            if line.get("dice") or line.get("topic") == "shown"
        )
        changed = bool(body.get("changes"))
        return Bearing(
            evening,
            begins=changed and body["command"] == NEW_SESSION,
            played=in_the_open
            and hidden.isdisjoint(body.get("subjects", ()))
            and bool(body.get("player") or any(signs)),
            notable=changed and any(line.get("topic") not in (None, "routine") for line in lines),
        )
    return Bearing()
