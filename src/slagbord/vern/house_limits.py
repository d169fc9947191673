"""What house rules may do to Vern's tables, beyond what their models say."""

from slagbord.core.rules.house.overlay import HouseRuleLimits
from slagbord.errors import InputError
from slagbord.messages import msg
from slagbord.vern.rules.spellings import respelt
from slagbord.vern.rules.tables import VernTables


def _check(tables: VernTables) -> None:
    faces = [step.face for step in tables.numbers.wear]
    if faces != sorted(set(faces)):
        raise InputError(msg("Each row needs a higher number than the one before."), "numbers.wear")


HOUSE_LIMITS = HouseRuleLimits(
    closed=frozenset({"ranges"}),
    needed=frozenset({"tests", "conditions", "categories.normal", "categories.ranged"}),
    check=_check,
    respelt=respelt,
)
