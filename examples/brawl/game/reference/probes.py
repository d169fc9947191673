"""One example for each ruling."""

from slagbord.brawl import Strike
from slagbord.core.probes import Probe, odds_of
from slagbord.messages import msg

PROBES = {"tie": Probe(msg("A fist, without skill."), odds_of(Strike(), "damage"))}
