import pytest

from slagbord.core.effects import conditions
from slagbord.core.effects.matching import applied
from slagbord.core.effects.model import Duration
from slagbord.core.effects.vocabulary import EffectTables, Subject, Vocabulary
from slagbord.core.effects.wording import duration_text, effect_text
from slagbord.core.model import validated
from slagbord.core.rules.rulings import Rules
from slagbord.core.rules.tables import Row
from slagbord.errors import InputError
from slagbord.text.language import say
from tests.campaign.toy import Duck


class PondTables(EffectTables):
    def vocabulary(self):
        subjects = [
            Subject(id="peck", name="Hack", changes={"bonus", "forbid"}, opposed=True),
            Subject(id="turn-start", changes={"damage", "gives"}),
        ]
        light = {"dark": Row(id="dark", name="Mörkt"), "dim": Row(id="dim")}
        words = {"light": light, "state": self.conditions, "target_state": self.conditions}
        return Vocabulary({each.id: each for each in subjects}, words)


def rules_with(**rows):
    return Rules(validated(PondTables, {"rulings": {}, "notes": {}, "conditions": rows}))


def bearer(rules, *names):
    duck = Duck(name="Bo")
    for name in names:
        conditions.gain(duck, rules, name)
    return conditions.bearer_of(duck, rules)


@pytest.mark.parametrize(
    ("light", "own", "other", "total"),
    [
        ("dark", [], ["wet"], 2),
        ("dim", [], ["wet"], 2),
        ("", [], ["wet"], 0),
        ("dark", [], [], 0),
        ("dark", ["wet"], ["wet"], 0),
    ],
)
def test_every_circumstance_must_hold_and_none_of_unless(light, own, other, total):
    when = {"light": ["Mörkt", "dim"], "target_state": ["wet"]}
    effect = {"on": "Hack", "bonus": 2, "when": when, "unless": {"state": ["wet"]}}
    rules = rules_with(owl={"effects": [effect]}, wet={})
    found = applied(bearer(rules, "owl", *own), ["peck"], {"light": [light]}, bearer(rules, *other))
    assert found.total("bonus") == total


@pytest.mark.parametrize(("stacks", "total"), [(True, -2), (False, -1)])
def test_a_condition_that_stacks_counts_each_time_under_one_name(stacks, total):
    rules = rules_with(wet={"name": "Blöt", "stacks": stacks, "effects": [{"on": "peck", "bonus": -1}]})
    wet = bearer(rules, "wet", "blöt")
    assert [(str(label), value) for label, value in applied(wet, ["peck"]).modifiers()] == [("Blöt", total)]
    assert applied(wet, ["peck"], against=True) == ()


def test_each_term_ends_by_itself_and_the_last_ends_the_condition():
    rules, duck = rules_with(wet={"stacks": True}), Duck(name="Bo")
    for lasts in (Duration(rounds=1), Duration(minutes=30)):
        conditions.gain(duck, rules, "wet", lasts)
    conditions.count_round(duck)
    assert (conditions.end_counted(duck), len(duck.condition_terms)) == ([], 1)
    conditions.count_minutes(duck, 45)
    assert len(conditions.end_counted(duck)) == 1
    assert duck == Duck(name="Bo")


def test_a_secret_condition_works_and_is_not_known():
    rules, duck = (
        rules_with(hexed={"secret": True, "effects": [{"on": "peck", "bonus": -1}]}),
        Duck(name="Bo"),
    )
    (event,) = conditions.gain(duck, rules, "hexed")
    assert [line.privacy for line in event.lines()] == ["secret"]
    assert applied(conditions.bearer_of(duck, rules), ["peck"]).total("bonus") == -1
    assert duck.without_secret_conditions() == Duck(name="Bo")


@pytest.mark.parametrize(
    ("effect", "said"),
    [
        ({"on": "peck"}, "needs one of: bonus, forbid"),
        ({"on": "peck", "damage": 1}, "needs one of: bonus, forbid"),
        ({"on": "pek", "bonus": 1}, "Did you mean “peck”"),
        ({"on": "turn-start", "damage": 1, "against": True}, "not done against"),
        ({"on": "peck", "bonus": 1, "when": {"light": ["drak"]}}, "Did you mean “dark”"),
        ({"on": "turn-start", "gives": "cold"}, "feed on each other"),
    ],
)
def test_an_effect_that_could_do_nothing_or_never_end_is_refused(effect, said):
    with pytest.raises(InputError, match=said):
        rules_with(wet={"effects": [effect]}, cold={"effects": [{"on": "turn-start", "gives": "wet"}]})


def test_an_effect_is_put_into_words():
    effect = {"on": "peck", "against": True, "bonus": -2, "when": {"light": ["dark"]}}
    tables = rules_with(wet={"effects": [effect]}).tables
    text = effect_text(tables.conditions["wet"].effects[0], tables)
    assert str(text) == "Hack against the bearer: Bonus −2, if the light is Mörkt"


def test_a_duration_names_each_of_its_limits():
    said = say(duration_text(Duration(rounds=3, minutes=5)))
    assert said == "for 3 rounds or for 5 minutes, whichever ends first"
