"""Duels and tournaments as the subjects of a comparison. NumPy loads only when one is solved."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from slagbord.core.combat.arena import AxisValue
from slagbord.core.game import Game
from slagbord.core.rules.rulings import Rules
from slagbord.core.state.documents import Character
from slagbord.lab.compare import Figure, Progress, Reading, Subject, Variant
from slagbord.lab.names import GEAR_NAMES, fighter_names
from slagbord.messages import msg

_SECOND = "second."


def sheet_keys(game: Game[Any]) -> list[str]:
    """List the game's own keys of a sheet."""
    return [key for key in game.tabletop.sheet.model_fields if key not in Character.model_fields]


def axis_value(value: object) -> AxisValue:
    text = str(value).strip().replace("−", "-")
    return int(text) if re.fullmatch(r"[+-]?[0-9]{1,9}", text) else text


def _paths(node: object, path: str) -> Iterator[str]:
    yield path
    if isinstance(node, dict | list):
        for key, inner in node.items() if isinstance(node, dict) else enumerate(node, 1):
            yield from _paths(inner, f"{path}.{key}")


def _places(game: Game[Any], character: Character) -> list[str]:
    """List every key, also nested ones such as `weapons.1.bonus`."""
    dump = character.model_dump(mode="json")
    return [path for key in sheet_keys(game) for path in _paths(dump[key], key)]


def _edited(character: Character, values: Mapping[str, object], rules: Rules[Any]) -> Character:
    if not values:
        return character
    dump = character.model_dump(mode="json")
    # The deepest first, as a change further out may replace what holds them.
    for path in sorted(values, key=len, reverse=True):
        *steps, last = (int(step) - 1 if step.isdecimal() else step for step in path.split("."))
        node: Any = dump
        for step in steps:
            node = node[step]
        node[last] = None if str(values[path]).casefold() == "none" else axis_value(values[path])
    return type(character).from_sheet(dump, rules.fresh())


def _tactics(game: Game[Any]) -> dict[str, Sequence[str]]:
    return {tactic.id: tuple(tactic.options) for tactic in game.arena.tactics if tactic.in_duels}


def duel_subject(game: Game[Any], first: Character, second: Character) -> Subject:
    from slagbord.lab.duel import solve_duel

    (one,), (other,) = fighter_names([[first.name], [second.name]])

    def read(variant: Variant, _: Progress) -> Reading:
        rules, values = variant.rules, variant.values
        own = {key: value for key, value in values.items() if not key.startswith(_SECOND)}
        theirs = {key.removeprefix(_SECOND): value for key, value in values.items() if key not in own}
        duel = solve_duel(
            game, rules, _edited(first, own, rules), _edited(second, theirs, rules), tactics=variant.tactics
        )
        figures = [
            Figure("wins.1", msg("{name} wins", name=one), "chance", duel.wins[0]),
            Figure("wins.2", msg("{name} wins", name=other), "chance", duel.wins[1]),
            Figure("draw", msg("Draw"), "chance", duel.draw),
            Figure("stalemate", msg("Stalemate"), "chance", duel.stalemate),
            Figure("mean_rounds", msg("Rounds"), "number", duel.mean_rounds or 0.0),
        ]
        figures += [
            Figure(
                f"breaks.{side}.{kind}",
                msg("{name}: {gear}", name=name, gear=GEAR_NAMES[kind]),
                "chance",
                chance,
            )
            for side, name, (breaks,) in zip((1, 2), (one, other), duel.breaks, strict=True)
            for kind, chance in breaks.items()
            if chance
        ]
        return Reading(figures, duel.rulings, duel.tactics, duel.notes)

    keys = [*_places(game, first), *(_SECOND + key for key in _places(game, second))]
    title = msg("{first} against {second}", first=one, second=other)
    return Subject(title, read, dict.fromkeys(keys, ()), _tactics(game))


def tournament_subject(
    game: Game[Any],
    rules: Rules[Any],
    sheets: Sequence[Character],
    grid: Mapping[str, Sequence[AxisValue]],
    workers: int | None,
) -> Subject:
    """Make a tournament the subject of a comparison.

    Of the game's own builds, the axes that all of them share can be varied.
    """
    from slagbord.lab.tournament import play_tournament

    names: dict[object, str] = {}

    def read(variant: Variant, progress: Progress) -> Reading:
        entrants = [_edited(each, variant.values, variant.rules) for each in sheets]
        axes = {} if sheets else {key: [axis_value(value)] for key, value in variant.values.items()}
        played = play_tournament(
            game,
            variant.rules,
            entrants,
            grid={**grid, **axes},
            tactics=variant.tactics,
            progress=progress,
            workers=workers,
        )
        figures = []
        for build in played.builds:
            # A build's name can tell the value that is varied, so its first name stands for it throughout.
            name = names.setdefault(tuple(build.axes.values()) or build.name, build.name)
            figures.append(Figure(name, name, "chance", build.score))
        return Reading(figures, played.rulings, played.tactics, played.notes)

    shared = [axis for axis, values in {**game.arena.grid(rules), **grid}.items() if len(values) == 1]
    keys = dict.fromkeys(sheet_keys(game) if sheets else shared, ())
    return Subject(msg("Tournament scores"), read, keys, _tactics(game))
