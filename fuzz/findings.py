"""What the fuzzers share: odd values, and a tally that goes on after a fault and tells each kind once."""

import copy
import json
import resource
import signal
import traceback
from collections import Counter
from contextlib import contextmanager

from slagbord.errors import SlagbordError

WORDS = [
    *("", " ", "0", "-1", "1", "1.5", "1e999", "nan", "inf", "-inf", "9" * 19, "-" + "9" * 30, "9" * 5000),
    *("x" * 100_000, "a\0b", "a\nb", "\udcff", "\x1b[31m", "²", "٣", "İß", "😀", "{0}%s", "[/b]<b>", "'\"\\"),
    *(",", "=", "a=", "=1", "a.b=1", "1,,2", "1..0", "true", "null", "[]", "1d6", "[" * 2000, "~nobody-here"),
]
VALUES = [
    *WORDS,
    *(None, True, 0, -1, 1, 7, 1000, 10**9, 2**63, -(10**30), 10**400, 0.5, float("nan"), float("inf")),
    *([], {}, [None], [[]], [""], [{}], [0, 0], {"": None}, {"name": ""}, {"name": "x", "id": "x"}),
    *(json.loads("[" * depth + "]" * depth) for depth in (90, 200, 300)),
]
SECONDS_TO_HANG = 15


class Hang(BaseException):
    pass


def _hang(*_):
    raise Hang


def cap_memory(megabytes=3000):
    resource.setrlimit(resource.RLIMIT_AS, (megabytes * 2**20,) * 2)


def spoil(document, pick):
    """Change or remove one value somewhere in it. `pick` chooses from a list."""
    inner = document
    while True:
        key = pick(list(inner) if isinstance(inner, dict) else range(len(inner)))
        if not (isinstance(inner[key], dict | list) and inner[key] and pick(range(8))):
            break
        inner = inner[key]
    if pick(range(6)):
        inner[key] = copy.deepcopy(pick(VALUES))
    else:
        del inner[key]


class Findings:
    def __init__(self):
        self.tried, self.refused, self.kinds = 0, 0, Counter()

    def add(self, kind, about):
        self.kinds[kind] += 1
        if self.kinds[kind] == 1:
            print(f"FAULT {kind}\n  {about}", flush=True)

    @contextmanager
    def trying(self, about):
        self.tried += 1
        signal.signal(signal.SIGPROF, _hang)
        signal.setitimer(signal.ITIMER_PROF, SECONDS_TO_HANG)
        try:
            yield
        except SlagbordError as error:
            self.refused += bool(str(error))
        except (Exception, Hang) as error:
            ours = [each for each in traceback.extract_tb(error.__traceback__) if "slagbord" in each.filename]
            places = [f"{each.filename.rpartition('slagbord/')[2]}:{each.lineno}" for each in ours[-4:]]
            self.add(f"{type(error).__name__} at {places[-1:]}", f"{error!a:.150} {places} {about!a:.300}")
        finally:
            signal.setitimer(signal.ITIMER_PROF, 0)

    def status(self):
        print(f"{self.tried} inputs, {self.refused} refused, {self.kinds.total()} faults", flush=True)
        return int(bool(self.kinds))
