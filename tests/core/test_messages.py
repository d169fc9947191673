import json

import pytest

from slagbord.errors import unknown
from slagbord.messages import Message, counted, msg, sentences, verbatim


@pytest.mark.parametrize(
    ("message", "text"),
    [
        (msg("Plain."), "Plain."),
        (msg("{a} and {b}", a=0.5, b=(1, msg("two"), "tre")), "0.5 and 1, two, tre"),
        (counted("{count} die", "{count} dice", 1), "1 die"),
        (sentences([msg("One."), counted("{count} die", "{count} dice", 2)]), "One. 2 dice"),
        (msg("{a} {b}", a=verbatim("{b} Åsa"), b="x"), "{b} Åsa x"),
    ],
)
def test_a_message_reads_the_same_after_being_stored(message, text):
    stored = Message.load(json.loads(json.dumps(message.dump())))
    assert (stored, str(stored)) == (message, text)


def test_an_unknown_name_gets_a_close_match_or_the_choices():
    assert str(unknown("Metal", "IRN", ["iron", "tin"])) == "Metal: “IRN” is unknown. Did you mean “iron”?"
    assert str(unknown("Metal", "x", ["iron", "tin"])).endswith("Choose from: iron, tin.")
    assert len(str(unknown("Metal", "x" * 10_000, map(str, range(1000))))) < 200
