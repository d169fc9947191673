"""The calculator's forms for the checks of travel, talk and first aid."""

from typing import Annotated

from pydantic import Field

from slagbord.core.actions.inputs import Ask
from slagbord.messages import msg
from slagbord.omen.rolls.base import (
    AMOUNT,
    MAX_EXTENT,
    NUMBER,
    BaseCheck,
    FromTable,
    Untrained,
)
from slagbord.omen.rolls.side_rolls import LandingFields
from slagbord.omen.rules.field import FirstAidPlan, InfluencePlan, LockpickPlan, MobilityPlan, VigilancePlan


class Check(BaseCheck):
    """Framgångsslag with no table of its own."""

    id = "check"
    difficulty: FromTable = None


class StopBleeding(BaseCheck):
    """Stoppa blodförlust."""

    id = "stop-bleeding"
    plan_type = FirstAidPlan
    patient: FromTable = None
    light: FromTable = None


class Vigilance(BaseCheck):
    """Vaksamhet, also called Perception."""

    id = "vigilance"
    plan_type = VigilancePlan
    habit: Annotated[bool, Ask(msg("Vana that fits"))] = False
    defence: Annotated[int, Ask(msg("The sneaker's Lönndom")), NUMBER] = 0
    exposure: FromTable = None
    activity: FromTable = None
    alertness: FromTable = None
    light: FromTable = None


class Sense(BaseCheck):
    """Förnimma."""

    id = "sense"
    difficulty: FromTable = None
    alertness: FromTable = None


class Information(BaseCheck):
    id = "information"
    difficulty: FromTable = None
    knowledge: FromTable = None


class Influence(BaseCheck):
    """Inflytande."""

    id = "influence"
    plan_type = InfluencePlan
    defence: Annotated[int, Ask(msg("The listener's defence")), NUMBER] = 0
    leverage: FromTable = None
    toward_speaker: FromTable = None
    toward_words: FromTable = None


class Track(BaseCheck):
    """Följa spår."""

    id = "track"
    untrained: Untrained = False
    difficulty: FromTable = None
    light: FromTable = None


class Lockpick(BaseCheck):
    """Dyrka och desarmera."""

    id = "lockpick"
    plan_type = LockpickPlan
    burglar: Annotated[bool, Ask(msg("Inbrott"))] = False
    give_up_after: Annotated[int | None, Ask(msg("Break off after, in minutes"), rare=True), AMOUNT] = None
    difficulty: FromTable = None


class Mobility(LandingFields, BaseCheck):
    """With `height`, a bad failure also rolls the fall, from half of it."""

    id = "mobility"
    plan_type = MobilityPlan
    difficulty: FromTable = None
    light: FromTable = None
    height: Annotated[float | None, Ask(msg("Height of the climb in metres")), Field(ge=0, le=MAX_EXTENT)] = (
        None
    )
