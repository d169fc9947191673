"""How much each caller may ask of the server. A seat's allowance is its own; strangers count by address."""

import asyncio
from time import monotonic

REQUESTS_AT_ONCE = 1_000
REQUESTS_PER_SECOND = 100
ODDS_SECONDS_AT_ONCE = 20
ODDS_SHARE_OF_TIME = 0.25
KNOCKS_AT_ONCE = 6
KNOCKS_PER_MINUTE = 3
_MOST_STRANGERS = 1_000


class Bucket:
    def __init__(self, size: float, per_second: float) -> None:
        self._size, self._per_second = size, per_second
        self._level, self._filled = size, monotonic()

    @property
    def empty(self) -> bool:
        now = monotonic()
        self._level = min(self._size, self._level + (now - self._filled) * self._per_second)
        self._filled = now
        return self._level < 1

    def take(self, amount: float) -> None:
        self._level -= amount


class Allowance:
    """Odds are worked out one at a time in their `lane`, and paid for by the second."""

    def __init__(self, lane: asyncio.Lock) -> None:
        self.requests = Bucket(REQUESTS_AT_ONCE, REQUESTS_PER_SECOND)
        self.odds_seconds = Bucket(ODDS_SECONDS_AT_ONCE, ODDS_SHARE_OF_TIME)
        self.knocks = Bucket(KNOCKS_AT_ONCE, KNOCKS_PER_MINUTE / 60)
        """The times that it may ask for a seat."""
        self.lane = lane


class Allowances:
    def __init__(self) -> None:
        self._seats: dict[str, Allowance] = {}
        self._strangers: dict[str, Allowance] = {}
        self._strangers_lane = asyncio.Lock()

    def of_seat(self, token: str) -> Allowance:
        if token not in self._seats:
            self._seats[token] = Allowance(asyncio.Lock())
        return self._seats[token]

    def of_stranger(self, address: str) -> Allowance:
        if address not in self._strangers:
            if len(self._strangers) >= _MOST_STRANGERS:
                del self._strangers[next(iter(self._strangers))]
            self._strangers[address] = Allowance(self._strangers_lane)
        return self._strangers[address]
