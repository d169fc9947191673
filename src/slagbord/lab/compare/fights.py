"""Duels, fights and tournaments as the subjects of a comparison. NumPy loads only when one is solved."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from math import sqrt
from typing import Any, TypeAlias

from slagbord.core.combat.arena import AxisValue
from slagbord.core.findings import in_percent
from slagbord.core.game import Game
from slagbord.core.rules.rulings import Rules
from slagbord.core.state.documents import Character
from slagbord.lab import limits
from slagbord.lab.compare import Figure, Progress, Reading, Subject, Work
from slagbord.lab.compare.sheets import SECOND, axis_value, edited, sheet_variables
from slagbord.lab.compare.variants import Variable, Variant
from slagbord.lab.names import GEAR_NAMES, build_label, fighter_names, side_names
from slagbord.lab.results import Contest, FightResult
from slagbord.messages import msg, numeral

Sides: TypeAlias = Sequence[Sequence[Character]]
Cast: TypeAlias = Callable[[Rules[Any]], Sides]
"""Reads the sheets under some rules, since a sheet takes from the tables what it leaves out."""


def tactic_variables(game: Game[Any], *, duel: bool) -> dict[str, Variable]:
    return {
        each.id: Variable(each.label, each.options)
        for each in game.arena.tactics
        if each.in_duels or not duel
    }


def duel_subject(game: Game[Any], rules: Rules[Any], cast: Cast) -> Subject:
    from slagbord.lab.duel import solve_duel

    def solve(variant: Variant, sides: Sides, _: Progress) -> Contest:
        return solve_duel(game, variant.rules, sides[0][0], sides[1][0], tactics=variant.tactics)

    return _contest_subject(game, rules, cast, solve, duel=True)


def fight_subject(
    game: Game[Any], rules: Rules[Any], cast: Cast, fights: int, seed: int, workers: int | None
) -> Subject:
    from slagbord.lab.fight import sample_fights

    def sample(variant: Variant, sides: Sides, progress: Progress) -> Contest:
        played = sample_fights(
            game,
            variant.rules,
            sides,
            fights=fights,
            seed=seed,
            tactics=variant.tactics,
            progress=progress,
            workers=workers,
        )
        noise = msg(
            "Each variant is sampled from {fights} fights with seed {seed}. "
            "A change of less than {points} percentage points may be chance.",
            fights=numeral(f"{fights:,}"),
            seed=seed,
            # The 95% margin of a difference between two even chances, which is the widest.
            points=in_percent(min(1, 1.96 * sqrt(0.5 / fights))),
        )
        return replace(played, notes=(noise, *played.notes))

    def admit(variants: int) -> None:
        fix = msg("Ask for fewer fights.")
        limits.within(fights * variants, limits.MAX_FIGHTS, msg("Fights"), fix, "fights")

    return replace(_contest_subject(game, rules, cast, sample, duel=False), admit=admit)


def _contest_subject(
    game: Game[Any],
    rules: Rules[Any],
    cast: Cast,
    play: Callable[[Variant, Sides, Progress], Contest],
    *,
    duel: bool,
) -> Subject:
    """Make a subject in which a sheet's key is varied on the first side, and `second.KEY` on the second."""
    given = cast(rules)
    names = [[each.name for each in side] for side in given]

    def prepare(variant: Variant) -> Work:
        values, sides = variant.values, cast(variant.rules)
        own = {key: value for key, value in values.items() if not key.startswith(SECOND)}
        theirs = {key.removeprefix(SECOND): value for key, value in values.items() if key not in own}
        everyone = [each for side in sides for each in side]
        changed = [
            [edited(game, variant.rules, each, changes, everyone) for each in side]
            for side, changes in zip(sides, (own, theirs), strict=False)
        ]
        return lambda progress: _reading(play(variant, [*changed, *sides[2:]], progress), names)

    first, *others = titles = side_names(names)
    fields = {
        prefix + key: each._replace(label=msg("{name}: {gear}", name=title, gear=each.label))
        for prefix, side, title in zip(("", SECOND), given, titles, strict=False)
        for key, each in sheet_variables(game, rules, side).items()
    }
    title = msg("{first} against {second}", first=first, second=tuple(others))
    return Subject(title, prepare, fields, tactic_variables(game, duel=duel))


def _reading(contest: Contest, sides: Sequence[Sequence[str]]) -> Reading:
    figures = [
        Figure(f"wins.{side}", msg("{name} wins", name=name), "chance", chance)
        for side, (name, chance) in enumerate(zip(side_names(sides), contest.wins, strict=True), 1)
    ]
    figures += [
        Figure("draw", msg("Draw"), "chance", contest.draw),
        Figure("stalemate", msg("Stalemate"), "chance", contest.stalemate),
        Figure("mean_rounds", msg("Rounds"), "number", contest.mean_rounds),
    ]
    for side, names in enumerate(fighter_names(sides)):
        for place, name in enumerate(names):
            key = f"{side + 1}"
            if isinstance(contest, FightResult):
                key += f".{place + 1}"
                label = msg("{name}: {gear}", name=name, gear=msg("Falls"))
                figures.append(Figure(f"falls.{key}", label, "chance", contest.falls[side][place]))
            figures += [
                Figure(
                    f"breaks.{key}.{kind}",
                    msg("{name}: {gear}", name=name, gear=GEAR_NAMES[kind]),
                    "chance",
                    chance,
                )
                for kind, chance in contest.breaks[side][place].items()
                if chance
            ]
    return Reading(figures, contest.rulings, contest.tactics, contest.notes)


def tournament_subject(
    game: Game[Any],
    rules: Rules[Any],
    cast: Cast,
    grid: Mapping[str, Sequence[AxisValue]],
    workers: int | None,
) -> Subject:
    """Make a tournament the subject of a comparison.

    Of the game's own builds, the axes that all of them share can be varied.
    """
    from slagbord.lab.tournament import play_tournament

    known = game.arena.axes(rules)

    def prepare(variant: Variant) -> Work:
        (sheets,) = cast(variant.rules)
        entrants = [edited(game, variant.rules, each, variant.values, sheets) for each in sheets]
        axes = {} if sheets else {key: [axis_value(value)] for key, value in variant.values.items()}

        def work(progress: Progress) -> Reading:
            played = play_tournament(
                game,
                variant.rules,
                entrants,
                grid={**grid, **axes},
                tactics=variant.tactics,
                progress=progress,
                workers=workers,
            )
            # A build's name can tell the value that is varied, so its place in the grid stands for it.
            figures = [
                Figure(each.name, build_label(each, known), "chance", each.score, tuple(each.axes.values()))
                for each in played.builds
            ]
            return Reading(figures, played.rulings, played.tactics, played.notes)

        return work

    (given,) = cast(rules)
    fields = sheet_variables(game, rules, given) if given else axis_variables(game, rules, grid)
    return Subject(msg("Tournament scores"), prepare, fields, tactic_variables(game, duel=True))


def axis_variables(
    game: Game[Any], rules: Rules[Any], grid: Mapping[str, Sequence[AxisValue]]
) -> dict[str, Variable]:
    """List the axes on which all the builds have the same value."""
    axes = game.arena.axes(rules)
    return {
        key: Variable(*axes[key]) if key in axes else Variable(key)
        for key, values in {**game.arena.grid(rules), **grid}.items()
        if len(values) == 1
    }
