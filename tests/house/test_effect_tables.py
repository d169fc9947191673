"""Any table of rows with effects gets removal, the book and the changes, with no code of its own."""

import pytest

from slagbord.core.effects.model import EffectSource
from slagbord.core.faults import faults_in
from slagbord.core.game import Game
from slagbord.core.model import validated
from slagbord.core.rules.house.overlay import rules_under
from slagbord.core.rules.rulings import Rules
from slagbord.core.rules.tables import Table
from slagbord.errors import InputError
from slagbord.reference.book import book
from slagbord.reference.changes import changes
from slagbord.text.book import book_html
from slagbord.text.changes import change_text
from tests.core.test_effects import PondTables


class TrickTables(PondTables):
    tricks: Table[EffectSource] = {}


PRINTED = validated(
    TrickTables,
    {
        "rulings": {},
        "notes": {},
        "conditions": {"wet": {"name": "Blöt"}, "dry": {"name": "Torr"}},
        "tricks": {"dive": {"name": "Dyk", "effects": [{"on": "peck", "bonus": 1}]}},
    },
)
POND = Game("pond", "Pond", lambda: Rules(PRINTED), lambda rules: {})
OURS = """
[pond.tricks]
Dyk.effects = [{ on = "Hack", bonus = 2, when = { light = "Mörkt" } }]
splash = { name = "Plask", effects = [{ on = "turn-start", gives = "Yr" }] }
[pond.conditions]
dizzy = { name = "Yr", text = "All spins.", lasts.rounds = 3, effects = [{ on = "peck", bonus = -2 }] }
Torr.removed = true
"""


def test_the_book_words_them():
    html = book_html(book(POND, rules_under(POND, OURS)))
    assert "All spins. Hack: Bonus −2. It lasts for 3 rounds." in html
    assert "<dt>Plask</dt>" in html
    assert "Torr" not in html


def test_the_changes_word_them():
    assert list(map(change_text, changes(POND, rules_under(POND, OURS)))) == [
        "Yr is new. Effect: All spins. Hack: Bonus −2. It lasts for 3 rounds.",
        "Torr is removed.",
        "Dyk – Effect: Hack: Bonus +1. → Hack: Bonus +2, if the light is Mörkt.",
        "Plask is new. Effect: turn-start: gives Yr.",
    ]


def test_every_faulty_effect_is_named_once():
    text = """
    [pond.tricks]
    Dyk.effects = [{ on = "peck", bonus = "x" }, { on = "pek", bonus = 1 }, { on = "peck", damage = 1 }]
    splash.effects = [{ on = "peck", bonus = 500 }, { on = "turn-start", gives = "Blött" }]
    """
    with pytest.raises(InputError) as caught:
        rules_under(POND, text)
    assert sorted(fault.field.split(".", 2)[2] for fault in faults_in(caught.value)) == [
        "Dyk.effects.1.bonus",
        "dive.effects.2.on",
        "dive.effects.3.damage",
        "splash.effects.1.bonus",
        "splash.effects.2.gives",
    ]


@pytest.mark.parametrize(
    "effect", ['on = "turn-start", gives = "Blöt"', 'on = "peck", bonus = 1, when.state = "Blöt"']
)
def test_a_condition_that_an_effect_names_stays(effect):
    with pytest.raises(
        InputError, match=r"removed: .*named in: tricks.dive.effects.1|effects.1.when.state: .*removed"
    ):
        rules_under(POND, f"[pond]\ntricks.Dyk.effects = [{{ {effect} }}]\nconditions.Blöt.removed = true")
