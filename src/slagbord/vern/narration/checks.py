"""Puts a group's own checks into words."""

from slagbord.core.actions.events import Event
from slagbord.core.actions.report import Line
from slagbord.core.chapters import labelled
from slagbord.core.effects.model import Duration
from slagbord.core.effects.wording import duration_text
from slagbord.core.rules.pools import Pool
from slagbord.messages import Message, msg, signed
from slagbord.vern.narration.trials import Tested
from slagbord.vern.rules.house_rows import CheckResult, Consequence
from slagbord.vern.rules.tables import VernTables

RESULTS = {"success": msg("Success"), "failure": msg("Failure"), "defended": msg("Warded off")}


class DefenceTested(Tested):
    def wording(self) -> Message:
        return msg("The defence holds") if self.success else msg("The defence fails")


class ResultRead(Event):
    """The group's own words for a result."""

    words: Message
    kind = "outcome"

    def lines(self) -> list[Line]:
        return [self.line(self.words)]


def result_parts(tables: VernTables, result: CheckResult) -> list[Message]:
    """Word a result in full: its text, and what it does to whom."""
    whom = ((msg("The target"), result.target), (msg("Whoever acts"), result.actor))
    done = [labelled(who, parts) for who, what in whom if (parts := _consequence(tables, what))]
    return [*filter(None, [result.text]), *done]


def gives_text(tables: VernTables, condition: str, lasts: Duration | None) -> Message:
    gives = msg("gives {condition}", condition=tables.conditions[condition].title)
    time = duration_text(lasts) if lasts else None
    return msg("{what} {amount}", what=gives, amount=time) if time else gives


def _consequence(tables: VernTables, what: Consequence) -> tuple[Message, ...]:
    amounts = {
        msg("Damage"): _amount(what.damage, what.damage_dice),
        msg("Healing"): _amount(what.healing, what.healing_dice),
        msg("Pågangsmot"): what.courage and signed(what.courage),
        msg("Slitasje on the weapon"): what.weapon_wear,
        msg("Slitasje on the armour"): what.armour_wear,
    }
    parts = [msg("{what} {amount}", what=label, amount=value) for label, value in amounts.items() if value]
    parts += [msg("Vern does not apply")] if what.ignores_vern else []
    parts += [gives_text(tables, what.gives, what.lasts)] if what.gives else []
    parts += [msg("ends {condition}", condition=tables.conditions[what.ends].title)] if what.ends else []
    return tuple(parts)


def _amount(fixed: int, dice: str | None) -> int | str:
    return str(Pool.of(dice)._replace(bonus=Pool.of(dice).bonus + fixed)) if dice else fixed
