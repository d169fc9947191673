"""The flags and the output that every lab command has."""

import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import click
from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeRemainingColumn

from slagbord.balance import DEFAULT_FIGHTS
from slagbord.balance.presentable import Presentable, check_targets
from slagbord.balance.setting import Options
from slagbord.cli.flags import json_switch, naming_flags, parse_pairs, ruling_option, switch
from slagbord.cli.output import print_json, show, show_line
from slagbord.cli.rules_in_use import given_house_rules, rules_option
from slagbord.lab.compare.variants import values_in
from slagbord.messages import Message, msg
from slagbord.text.lab.terminal import study_view
from slagbord.text.language import say


def option(flag: str, metavar: str, label: Message, **more: Any) -> click.Option:
    return click.Option([flag], metavar=metavar, help=say(label), **more)


def shared_flags() -> list[click.Parameter]:
    return [
        option("--campaign", "FILE", msg("Take the characters and the rulings from this campaign.")),
        ruling_option(),
        rules_option(),
        json_switch(),
        option("--csv", "FILE", msg("Also write the tables to a CSV file.")),
        option("--report", "FILE", msg("Also write an HTML report with charts.")),
        switch("--all", msg("Print every row of long tables.")),
    ]


def tactic_flag() -> click.Option:
    return option("--tactic", "ID=OPTION", msg("Choose a tactic; see `slagbord lab tactics`."), multiple=True)


def fight_flags() -> list[click.Parameter]:
    side = msg("One side's sheets, or names in the campaign. Give it for each side.")
    return [
        option("--side", "A,B,…", side, multiple=True),
        option(
            "--fights",
            "N",
            msg("How many fights to play."),
            type=int,
            default=DEFAULT_FIGHTS,
            show_default=True,
        ),
        option("--seed", "N", msg("Make the run repeatable."), type=int),
    ]


def sides_in(flags: Mapping[str, Any]) -> list[list[str]]:
    return [[who.strip() for who in side.split(",") if who.strip()] for side in flags["side"]]


def grid_flag() -> click.Option:
    label = msg("Other values for an axis of the standard builds, as a,b,c or 1..9. Repeatable.")
    return option("--grid", "AXIS=VALUES", label, multiple=True)


def grid_in(flags: Mapping[str, Any]) -> dict[str, Iterable[str | int]]:
    return {axis: values_in(listed) for axis, listed in parse_pairs(flags["grid"], "grid").items()}


def game_flag() -> click.Option:
    return option("--game", "GAME", msg("The game, if no sheet names it."))


def workers_flag() -> click.Option:
    return option("--workers", "N", msg("Processes to use. The default is one for each core."), type=int)


def present(flags: Mapping[str, Any], work: Callable[[Options], Presentable]) -> None:
    """Do the work, write the files, and only then print."""
    check_targets(flags["report"], flags["csv"])
    with naming_flags(flags.keys() - {"game"}), _progress_bar() as progress:
        options = Options(
            game=flags.get("game"),
            campaign=flags["campaign"],
            rules=given_house_rules(),
            rulings=parse_pairs(flags["ruling"], "ruling"),
            tactics=parse_pairs(flags.get("tactic", ()), "tactic"),
            workers=flags.get("workers"),
            progress=progress,
        )
        result = work(options)
    result.write(report=flags["report"], csv=flags["csv"])
    if flags["as_json"]:
        print_json(result.to_json())
        return
    show(study_view(result.study, whole=flags["all"]))
    for path in filter(None, (flags["csv"], flags["report"])):
        show_line(msg("Wrote {path}", path=path))


@contextmanager
def _progress_bar() -> Iterator[Callable[[int, int], None] | None]:
    """Show a progress bar. It appears at the first step that is not also the last, and leaves no trace."""
    if not sys.stderr.isatty():
        yield None
        return
    columns = TextColumn(say(msg("Working"))), BarColumn(), TaskProgressColumn(), TimeRemainingColumn()
    # Drawn from this thread alone: workers are started meanwhile, and must not inherit a held lock.
    bar = Progress(*columns, console=Console(stderr=True), transient=True, auto_refresh=False)
    task = bar.add_task("")

    def tell(done: int, total: int) -> None:
        bar.update(task, completed=done, total=total)
        if done < total:
            bar.start()
        bar.refresh()

    try:
        yield tell
    finally:
        if bar.live.is_started:
            bar.stop()
