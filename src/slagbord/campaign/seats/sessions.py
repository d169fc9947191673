"""Divides the log into sessions. It goes only by what the whole party saw, so every seat gets the same."""

from dataclasses import dataclass, field
from typing import NamedTuple
from weakref import WeakKeyDictionary

from slagbord.campaign.seats.snapshot import snapshot_of
from slagbord.campaign.service import Campaign
from slagbord.campaign.storage import journal
from slagbord.core.state.clock import clock_of
from slagbord.errors import unknown
from slagbord.messages import Message, msg

_ROWS_AT_A_TIME = 2_000


class Session(NamedTuple):
    """A stretch of the log that `new-session` or the first play of a new evening begins.

    An evening without play is preparation, and stays with the play beside it. `first` and `last` are numbers
    of entries, which no player may learn.
    """

    place: int
    number: int
    """As the clock showed it. It is the same for several, if nobody started a new session between them."""
    evening: str
    """Its date, or nothing for a campaign that has not been played yet."""
    played: bool
    first: int
    last: int

    @property
    def title(self) -> Message:
        title = msg("Session {number}", number=self.number)
        return msg("{session}, {date}", session=title, date=self.evening) if self.evening else title


@dataclass
class _Stretch:
    first: int
    evening: str
    begins: bool
    played: list[int] = field(default_factory=list)


@dataclass
class _Index:
    """The journal only grows, so each of its rows is looked at once."""

    last: int = 0
    stretches: list[_Stretch] = field(default_factory=list)

    def take_in(self, campaign: Campaign) -> bool:
        """Read on for a while, and tell whether that reached the end."""
        rows = campaign.database.connection.execute(
            "SELECT number, evening, begins, played FROM journal WHERE number > ? ORDER BY number LIMIT ?",
            (self.last, _ROWS_AT_A_TIME),
        ).fetchall()
        for self.last, evening, begins, played in rows:
            if begins or not self.stretches or self.stretches[-1].evening != evening:
                self.stretches.append(_Stretch(self.last, evening, bool(begins)))
            if played:
                self.stretches[-1].played.append(self.last)
        return len(rows) < _ROWS_AT_A_TIME


_indexes: WeakKeyDictionary[Campaign, _Index] = WeakKeyDictionary()


def sessions_of(campaign: Campaign, last: int | None = None) -> list[Session]:
    """List the sessions, oldest first, as far as the entry `last`. There is always one."""
    index, database = _indexes.setdefault(campaign, _Index()), campaign.database
    while True:
        with database.transaction(write=False):
            if index.take_in(campaign):
                undone = {number for (number,) in database.connection.execute("SELECT entry FROM undone")}
                present = clock_of(snapshot_of(campaign).world(None)).session
                return _divided(index.stretches, undone, present, index.last if last is None else last)


def _divided(stretches: list[_Stretch], undone: set[int], present: int, last: int) -> list[Session]:
    number = present - sum(each.begins and each.first not in undone for each in stretches)
    sessions = [Session(1, max(0, number), "", False, 0, last)]
    for stretch in (each for each in stretches if each.first <= last):
        begins, latest = stretch.begins and stretch.first not in undone, sessions[-1]
        played = any(each <= last and each not in undone for each in stretch.played)
        number += begins
        if begins or (played and latest.played and stretch.evening != latest.evening):
            sessions[-1] = latest._replace(last=stretch.first - 1)
            sessions.append(
                Session(latest.place + 1, max(0, number), stretch.evening, played, stretch.first, last)
            )
        elif played:
            sessions[-1] = latest._replace(evening=stretch.evening, played=True)
    return sessions


def sessions_called(campaign: Campaign, name: str) -> list[Session]:
    """Find the sessions with a number, or those of a date."""
    sessions = sessions_of(campaign)
    if found := [each for each in sessions if name.strip() in (str(each.number), each.evening or None)]:
        return found
    names = (name for each in sessions for name in (str(each.number), each.evening) if name)
    raise unknown(msg("Session"), name, dict.fromkeys(names), "session")


def last_entry(campaign: Campaign, before_evening: str | None = None) -> int:
    """Give the number of the newest entry, or of the newest from an earlier evening."""
    with campaign.database.transaction(write=False):
        connection = campaign.database.connection
        if before_evening is None:
            return journal.last_number(connection)
        newest = "SELECT number FROM journal WHERE evening < ? ORDER BY number DESC LIMIT 1"
        return int((connection.execute(newest, (before_evening,)).fetchone() or (0,))[0])
