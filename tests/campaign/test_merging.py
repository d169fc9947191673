"""Notes that two people change."""

from random import Random

import pytest

from slagbord.campaign.commands.merging import merged
from slagbord.campaigns import Edit
from slagbord.errors import RuleError
from tests.campaign.toy import duck


@pytest.mark.parametrize(
    ("first", "theirs", "mine", "both"),
    [
        ("", "Owes Bo", "Find the key", "Owes Bo\nFind the key"),
        ("Ford.", "Ford.\nOwes Bo", "Ford.\nFind the key", "Ford.\nOwes Bo\nFind the key"),
        ("Ford.", "Ford. Owes Bo", "Ford. Find the key", "Ford. Owes Bo\nFind the key"),
        ("Owes B", "Owes B\nFind it", "Owes Bo 5", "Owes Bo 5\nFind it"),
        ("Owes", "Owes\nFind it", "Owes Bo", "Owes Bo\nFind it"),
        ("Åsa owes 5 to Bo", "Åsa owes 7 to Bo", "Åsa owes 5 to Björn", "Åsa owes 7 to Björn"),
        ("rope\nlamp\nkey", "rope\nkey", "rope\nlamp\nkey\nmap", "rope\nkey\nmap"),
        ("meet at dawn", "go north now", "stay here today", "go north now\nstay here today"),
        ("gold 1", "gold 5", "gold 50", "gold 5\n50"),
        ("the old mill", "", "the old red mill", "the old red mill"),
        ("Ford.", "Ford. Owes", "Ford. Owes Bo", "Ford. Owes Bo"),
        ("Ford.", "Ford. Owes Bo", "Ford.", "Ford. Owes Bo"),
    ],
)
def test_both_changes_are_kept(first, theirs, mine, both):
    assert merged(first, theirs, mine) == both


def test_no_word_that_either_typed_or_both_kept_is_lost():
    random = Random(1)

    def changed(words, mark):
        words = list(words)
        for number in range(random.randint(0, 3)):
            at = random.randint(0, len(words))
            words[at : at + random.randint(0, 2)] = [f"{mark}{number}"] * random.randint(0, 1)
        return words

    for _ in range(2000):
        first = [f"w{number}" for number in range(random.randint(0, 6))]
        theirs, mine = changed(first, "t"), changed(first, "m")
        found = set(merged(*map(" ".join, (first, theirs, mine))).split())
        needed = {*theirs, *mine} - set(first) | set(theirs) & set(mine)
        assert needed <= found <= {*theirs, *mine}, (first, theirs, mine)


def test_only_an_autosave_is_merged(campaign):
    campaign.do(Edit(actor="Bo", changes={"notes": "Owes Åsa"}))
    late = {"actor": "Bo", "changes": {"notes": "Find the key"}, "expected": {"notes": ""}}
    with pytest.raises(RuleError, match="meanwhile"):
        campaign.do(Edit(**late))
    for _ in range(2):
        campaign.do(Edit(**late, autosave=True), player=duck(campaign, "Bo").id)
        assert duck(campaign, "Bo").notes == "Owes Åsa\nFind the key"
