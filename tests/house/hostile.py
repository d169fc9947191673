"""Makes up house rules at the edges of what validates, and plays under them."""

import tomli_w

from slagbord import balance
from slagbord.campaign.seats.views import sheet_view, table_view
from slagbord.campaigns import create_campaign
from slagbord.core.rules.house.overlay import rules_under
from slagbord.core.ruling_effects import effect_of
from slagbord.errors import SlagbordError
from tests.conformance.random_play import made_up_value, play_something

NUMBERS = [-1000, -1, 0, 0, 1, 2, 10, 12, 20, 50, 100, 1000]
WORDS = ["", " ", "{text} %s <b>", "normal", "light", "melee", "any", "combat", "near", "wear"]


def places(value, path=()):
    """Every value of the tables, with its path."""
    if isinstance(value, dict):
        for key, inner in value.items():
            if key not in ("id", "status", "notes", "rulings"):
                yield from places(inner, (*path, key))
    if path:
        yield path, value


def hostile(value, others, random):
    match value:
        case bool():
            return not value
        case int() | float():
            return random.choice(NUMBERS)
        case list():
            return [hostile(each, others, random) for each in value * random.choice([0, 1, 2])]
        case dict():
            return {
                key: hostile(each, others, random) if random.random() < 0.2 else each
                for key, each in _written(value).items()
            }
    return random.choice(others or WORDS) if random.random() < 0.6 else random.choice([*WORDS, *NUMBERS])


def _written(row):
    if isinstance(row, list):
        return list(map(_written, row))
    if not isinstance(row, dict):
        return row
    kept = {key: each for key, each in row.items() if each is not None and key not in ("id", "status")}
    return {key: _written(each) for key, each in kept.items()}


def _set(section, path, value):
    inner = section.get(path[0])
    return section | {
        path[0]: _set(inner if isinstance(inner, dict) else {}, path[1:], value) if path[1:] else value
    }


def made_up_house_rules(game, random, tries):
    """Each change that is not refused is kept. Every table is as likely to be tried."""
    found = list(places(game.rules().tables.model_dump(mode="json")))
    tables, section = sorted({path[0] for path, _ in found}), {}
    for _ in range(tries):
        table = random.choice(tables)
        path, value = random.choice([each for each in found if each[0][0] == table])
        others = [_written(each) for at, each in found if at[-1] == path[-1] and each is not None]
        value = hostile(value, others, random)
        if isinstance(value, dict) and path[1:] and random.random() < 0.7:
            path = (*path[:-1], f"new{random.randrange(9)}")
            value = {key: each for key, each in value.items() if key not in ("name", "aliases")}
        try:
            rules_under(game, tomli_w.dumps({game.id: (changed := _set(section, path, value))}))
        except SlagbordError:
            continue
        section = changed
    return tomli_w.dumps({game.id: section})


def uses(game, text, path, random):
    """Things to call, each of which gives a result or refuses with a message."""
    rules = rules_under(game, text)
    for listing in game.listings.values():
        yield lambda listing=listing: listing.rows(rules)
    for ruling in rules.tables.rulings:
        yield lambda ruling=ruling: effect_of(game, rules, ruling)
    for kind in [*game.actions(rules).values()] * 3:
        values = {
            prompt.name: [value] if prompt.many else value
            for prompt in kind.prompts(rules)
            if prompt.required or random.random() < (0.05 if prompt.ask.rare else 0.4)
            for value in [made_up_value(prompt, None, WORDS, random)]
        }
        yield lambda kind=kind, values=values: kind(**values).odds(rules=rules).to_json()
        yield lambda kind=kind, values=values: kind(**values).roll(rules=rules, seed=1).to_json()
    with create_campaign(path, game.id, demo=True) as campaign:
        campaign.set_house_rules(text)
        characters = list(campaign.world().characters.values())
        yield lambda: balance.duel(*random.sample(characters, 2), game=game.id, rules=rules)
        kinds = [
            kind for kind in campaign.commands().values() if kind.id not in ("set-house-rules", "remove")
        ]
        for kind in random.sample(kinds * 2, len(kinds) * 2):
            yield lambda kind=kind: play_something(campaign, kind, random, tries=2)
        yield lambda: table_view(campaign, None)
        for character in characters:
            yield lambda character=character: sheet_view(campaign, character.id, None)
