"""The journal stores what changed, and no more."""

import random
from copy import deepcopy
from itertools import pairwise

import pytest

from slagbord.campaign.storage.differences import Difference, MisfitError, differences, dumped
from slagbord.campaigns import Coins, Edit
from tests.campaign.toy import Peck, duck
from tests.campaigns import unsynced


def words(chance, count):
    return " ".join(
        "".join(chance.choices("abcdefghijklmnopåäö", k=chance.randint(1, 9))) for _ in range(count)
    )


def anything(chance, depth=3):
    kind = chance.randrange(6 if depth else 4)
    if kind < 4:
        return [None, chance.randint(2, 9), words(chance, 1), words(chance, 60)][kind]
    parts = [anything(chance, depth - 1) for _ in range(chance.randrange(6))]
    return parts if kind == 4 else {words(chance, 1): part for part in parts}


def altered(chance, value):
    if isinstance(value, dict):
        kept = [(name, altered(chance, each)) for name, each in value.items() if chance.random() < 0.9]
        return dict(kept) | ({words(chance, 1): anything(chance)} if chance.random() < 0.2 else {})
    if not isinstance(value, str | list):
        return anything(chance) if chance.random() < 0.3 else value
    for _ in range(chance.randrange(4)):
        start = chance.randint(0, len(value))
        new = words(chance, chance.randrange(3)) if isinstance(value, str) else [anything(chance, 1)]
        value = value[:start] + new + value[start + chance.randrange(4) :]
    return value


def test_a_change_leads_exactly_there_and_back():
    chance = random.Random(1)
    for _ in range(300):
        before = {name: anything(chance) for name in "abcde"}
        after = altered(chance, deepcopy(before))
        for stored in dumped(differences({"key": (before, after)})).values():
            change = Difference.model_validate(stored)
            # As text, so that the order of the fields counts too.
            assert repr(change.applied(before, forward=True)) == repr(after)
            assert repr(change.applied(after, forward=False)) == repr(before)


@pytest.mark.parametrize("long", ["word " * 50, list(range(50))], ids=["text", "list"])
def test_a_text_or_list_that_has_changed_elsewhere_does_not_fit(long):
    (change,) = differences({"key": ({"a": long}, {"a": long + long[:1]})}).values()
    with pytest.raises(MisfitError):
        change.applied({"a": long[1:2] + long[1:] + long[:1]}, forward=False)


def growth(campaign, commands):
    unsynced(campaign)
    before = campaign.path.stat().st_size
    for command in commands:
        campaign.do(command, request=str(random.random()))
    return (campaign.path.stat().st_size - before) / len(commands)


def test_long_notes_cost_nothing_in_later_actions(campaign):
    campaign.do(Edit(actor="Åsa", changes={"notes": words(random.Random(1), 3000)}))
    assert growth(campaign, [Coins(actor="Åsa", amount=1)] * 60) < 700
    campaign.do(Peck(actor="Bo", target="Åsa"), dice=[2, 2])
    assert len(str(campaign.export()["journal"][-1]["changes"])) < 300


def test_typing_at_both_ends_of_a_long_note_stores_what_was_typed(campaign):
    texts = [words(random.Random(1), 3000)]
    campaign.do(Edit(actor="Åsa", changes={"notes": texts[0]}))
    for number in range(40):
        texts.append(f"{number} {texts[-1]} {number}")
    saves = [
        Edit(actor="Åsa", changes={"notes": now}, expected={"notes": was}, autosave=True)
        for was, now in pairwise(texts)
    ]
    assert growth(campaign, saves) < 1000
    assert duck(campaign, "Åsa").notes == texts[-1]
    for text in reversed(texts[:-1]):
        campaign.undo()
        assert duck(campaign, "Åsa").notes == text
