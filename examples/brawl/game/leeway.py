"""House rules may do whatever the tables' models allow."""

from slagbord.core.house.overlay import Leeway

LEEWAY = Leeway()
