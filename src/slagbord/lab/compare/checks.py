"""A game's roll as the subject of a comparison."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from slagbord.core.actions.inputs import Prompt
from slagbord.core.actions.odds import Measure, json_key
from slagbord.core.game import Game
from slagbord.core.rules.rulings import Rules
from slagbord.core.rules.tables import find
from slagbord.lab.compare import Figure, Progress, Reading, Subject, Variant
from slagbord.messages import msg


def check_subject(game: Game[Any], rules: Rules[Any], check: str, values: Mapping[str, object]) -> Subject:
    actions = game.actions(rules)
    heading = find({key: each.heading(rules) for key, each in actions.items()}, check, msg("Check"))
    action = actions[heading.id]
    prompts = [prompt for prompt in action.prompts(rules) if prompt.ask.offered]
    lists = {prompt.name for prompt in prompts if prompt.many}

    def read(variant: Variant, _: Progress) -> Reading:
        varied = {key: (value,) if key in lists else value for key, value in variant.values.items()}
        odds = action(**{**values, **varied}).odds(rules=variant.rules)
        return Reading([each for measure in odds.measures for each in _figures(measure)], odds.rulings, {})

    return Subject(heading.title, read, {prompt.name: _choices(prompt) for prompt in prompts})


def _choices(prompt: Prompt) -> Sequence[str]:
    return ("false", "true") if prompt.kind == "flag" else tuple(prompt.choices or ())


def _figures(measure: Measure) -> Iterator[Figure]:
    name = measure.path[-1]
    if all(isinstance(value, bool) for value in measure.distribution.weights):
        yield Figure(name, measure.label, "chance", measure.distribution.probability(True))
    elif (mean := measure.mean) is not None:
        yield Figure(name, measure.label, "number", mean)
    else:
        for value, chance in measure.rows():
            label = measure.name_of(value)
            if not measure.complete:
                label = msg("{label}: {value}", label=measure.label, value=label)
            yield Figure(f"{name}.{json_key(value)}", label, "chance", chance)
