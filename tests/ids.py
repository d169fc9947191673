"""Compares states apart from the ids of their characters and things, which are never used twice."""

import json
import re

from slagbord.core.state.identity import ID_PATTERN


def with_plain_ids(state):
    """Number the ids in the order in which they first appear."""
    met = {}
    return json.loads(
        re.sub(ID_PATTERN, lambda found: f'"#{met.setdefault(found[1], len(met))}"', json.dumps(state))
    )
