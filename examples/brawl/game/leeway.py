"""House rules may do whatever the tables' models allow."""

from slagbord.core.overlay import Leeway

LEEWAY = Leeway()
