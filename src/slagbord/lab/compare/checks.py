"""A game's roll as the subject of a comparison."""

from collections.abc import Iterator, Mapping
from typing import Any

from slagbord.core.actions.inputs import Prompt
from slagbord.core.actions.odds import Measure, json_key
from slagbord.core.game import Game
from slagbord.core.rules.rulings import Rules
from slagbord.core.rules.tables import find
from slagbord.lab.compare import Figure, Reading, Subject, Work
from slagbord.lab.compare.variants import Variable, Variant
from slagbord.messages import msg


def check_subject(game: Game[Any], rules: Rules[Any], check: str, values: Mapping[str, object]) -> Subject:
    actions = game.actions(rules)
    heading = find({key: each.heading(rules) for key, each in actions.items()}, check, msg("Check"))
    action = actions[heading.id]
    prompts = [prompt for prompt in action.prompts(rules) if prompt.ask.offered]
    lists = {prompt.name for prompt in prompts if prompt.many}

    def prepare(variant: Variant) -> Work:
        varied = {key: (value,) if key in lists else value for key, value in variant.values.items()}
        roll = game.actions(variant.rules).get(heading.id, action)(**{**values, **varied})

        def work(_: object) -> Reading:
            odds = roll.odds(rules=variant.rules)
            return Reading(
                [each for measure in odds.measures for each in _figures(measure)], odds.rulings, {}
            )

        return work

    return Subject(heading.title, prepare, {prompt.name: prompt_variable(prompt) for prompt in prompts})


def prompt_variable(prompt: Prompt) -> Variable:
    if prompt.kind == "flag":
        return Variable(prompt.ask.label, {"false": msg("No"), "true": msg("Yes")})
    return Variable(prompt.ask.label, {key: row.title for key, row in (prompt.choices or {}).items()})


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
