"""Works out the odds of a row's example, before and after a change."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from slagbord.campaign.commands.common import commands_of
from slagbord.core.actions.odds import Measure
from slagbord.core.effects.model import EffectSource
from slagbord.core.game import Game
from slagbord.core.model import validated
from slagbord.core.probes import Rehearsal
from slagbord.core.rules.rulings import Rules
from slagbord.errors import SlagbordError
from slagbord.messages import Message, msg, numeral
from slagbord.text.language import percent, say
from slagbord.web.editor.lapses import Lapse, figures_after, lapses_of
from slagbord.web.editor.offers import BEARER, FOE, Example, Trial
from slagbord.web.editor.shelf import Shelf


class Figure(NamedTuple):
    label: str
    before: str
    after: str


class Comparison(NamedTuple):
    about: Message
    figures: list[Figure]
    refusal: Message | None
    """Why the roll cannot be made after the change."""


def compared(shelf: Shelf, source: str, rules: Rules[Any], key: str) -> list[Comparison]:
    """Compare the row `key` in `rules` with the row `source` as it is now, or with having none."""
    if (example := shelf.offer.example) is None:
        return []
    row = getattr(rules.tables, shelf.offer.table)[key]
    before, after = example(shelf.rows.get(source), row, shelf.rules.tables), example(row, row, rules.tables)
    staging = [step for step, _ in _staging(row, rules)]
    before, after = (each._replace(setup=[*each.setup, *staging]) for each in (before, after))
    earlier = {trial.about: trial for trial in before.trials}
    found = []
    for lapse in lapses_of(row, shelf.editing, after.bearer):
        was = _figures(shelf.game, shelf.rules, before, lapse)[0]
        found.append(_side_by_side(lapse.about, was, *_figures(shelf.game, rules, after, lapse)))
    for trial in after.trials:
        old = earlier.get(trial.about)
        was = _figures(shelf.game, shelf.rules, before, old)[0] if old else {}
        found.append(_side_by_side(trial.about, was, *_figures(shelf.game, rules, after, trial)))
    return found


def _side_by_side(
    about: Message, was: dict[str, str], now: dict[str, str], refusal: Message | None
) -> Comparison:
    figures = [Figure(label, was.get(label, "–"), now.get(label, "–")) for label in now | was]
    return Comparison(about, figures, refusal)


def setting_of(row: object, rules: Rules[Any]) -> tuple[Message, ...]:
    """Name the circumstances that the example is given."""
    return tuple(name for _, name in _staging(row, rules))


def _staging(row: object, rules: Rules[Any]) -> Iterator[tuple[tuple[str, dict[str, str]], Message]]:
    """Give the commands that bring about the light, terrain and conditions that a row's effects ask for."""
    if not isinstance(row, EffectSource):
        return
    words = rules.tables.vocabulary().circumstances
    for key, whom in (("light", ""), ("terrain", ""), ("state", BEARER), ("target_state", FOE)):
        word = next((word for effect in row.effects for word in getattr(effect.when, key)), "")
        if word and not whom:
            yield ("scene", {key: word}), words[key][word].title
        elif word in rules.tables.conditions:
            yield ("condition", {"actor": whom, "name": word}), words[key][word].title


def _figures(
    game: Game[Any], rules: Rules[Any], example: Example, trial: Trial | Lapse
) -> tuple[dict[str, str], Message | None]:
    if not example.sheets:
        return {}, None
    try:
        scene = Rehearsal(rules, game.tabletop, *example.sheets)
        commands = commands_of(game, rules)
        for command, fields in example.setup:
            scene.do(validated(commands[command], fields))
        if isinstance(trial, Lapse):
            return figures_after(trial, game, scene), None
        if trial.command not in commands:
            return {}, msg("It is not rolled by itself.")
        measures = scene.odds(validated(commands[trial.command], trial.fields), *trial.measures)
    except SlagbordError as refusal:
        return {}, refusal.message
    return dict(line for measure in measures for line in _lines(measure, measure is measures[0])), None


def _lines(measure: Measure, is_headline: bool) -> Iterator[tuple[str, str]]:
    """Give a chance, an average or, where the values are words, the chance of each."""
    chances = measure.distribution
    if measure.yes_or_no:
        yield say(measure.label), percent(chances.probability(True))
    elif not measure.names.keys() - {None} and all(
        type(each or 0) in (int, float) for each in chances.weights
    ):
        mean = sum((value or 0) * chance for value, chance in chances.items())
        yield say(msg("{what}, on average", what=measure.label)), say(numeral(f"{float(mean):.2f}"))
    else:
        for value, chance in measure.rows():
            name = measure.name_of(value)
            label = name if is_headline else msg("{label}: {value}", label=measure.label, value=name)
            if value is not None:
                yield say(label), percent(chance)
