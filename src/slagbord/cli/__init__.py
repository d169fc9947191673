"""The command line. A command's module is imported only when that command runs."""

import atexit
import errno
import gc
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

import click

from slagbord import catalog
from slagbord.cli.language import language_option, split_language, translate_click
from slagbord.cli.rules_in_use import note_words
from slagbord.errors import SlagbordError, unknown
from slagbord.messages import msg
from slagbord.text.language import printable, say, speaking

_MODULE_OF = {
    "roll": "dice",
    "odds": "dice",
    "rulings": "rulings",
    "reference": "reference",
    "rules": "house",
    "campaign": "campaign",
    "serve": "serve",
    "lab": "lab",
}
_BAD_INPUT = 2
_INTERRUPTED = 130
_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EIO)


class _Commands(click.Group):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        note_words(ctx, args)
        return super().parse_args(ctx, args)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [*_MODULE_OF, *catalog.GAME_IDS]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command:
        name = cmd_name.casefold()
        if name in catalog.GAME_IDS:
            from slagbord.cli.games import GameCommands

            return GameCommands(catalog.game(name))
        if name not in _MODULE_OF:
            raise unknown(msg("Command"), cmd_name, self.list_commands(ctx))
        command: click.Command = getattr(import_module(f"slagbord.cli.{_MODULE_OF[name]}"), name)
        return command


def _root() -> click.Command:
    root = _Commands(
        "slagbord",
        params=[language_option()],
        help=say(msg("Rolls, exact odds and bookkeeping for OMEN 3.0 and Vern.")),
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
    )
    return click.version_option(package_name="slagbord")(root)


def main(arguments: Sequence[str] | None = None) -> int:
    # Collecting garbage during the imports and on the way out would be a tenth of a short command's time.
    atexit.register(gc.freeze)
    gc.set_threshold(50_000)
    for name in ("stdin", "stdout", "stderr"):
        if getattr(sys, name) is None:  # The caller has closed it.
            setattr(sys, name, io.StringIO())
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Windows gives pipes and files a code page, which has no minus sign.
        chosen = sys.stdout.isatty() or "PYTHONIOENCODING" in os.environ
        sys.stdout.reconfigure(encoding=None if chosen else "utf-8", errors="replace")
    try:
        code, others = split_language(sys.argv[1:] if arguments is None else arguments)
    except SlagbordError as error:
        click.echo(say(error.message), err=True)
        return _BAD_INPUT
    translate_click()
    with speaking(code):
        return _run(others)


def _run(arguments: Sequence[str]) -> int:
    try:
        _root().main(arguments, prog_name="slagbord", standalone_mode=False, windows_expand_args=False)
    except SlagbordError as error:
        click.echo(say(error.message), err=True)
        return _BAD_INPUT
    except click.exceptions.NoArgsIsHelpError as bare:
        click.echo(bare.format_message())
    except click.ClickException as error:
        usage = isinstance(error, click.UsageError) and error.ctx
        hint = " " + say(msg("See {command} --help.", command=usage.command_path)) if usage else ""
        if usage and isinstance(error, click.NoSuchOption) and isinstance(usage.command, click.Group):
            hint = " " + say(msg("Put a command’s flags after its name.")) + hint
        click.echo(printable(error.format_message()) + hint, err=True)
        return _BAD_INPUT
    except click.Abort:
        return _INTERRUPTED
    except OSError as error:
        if error.errno not in _NO_ROOM:
            raise
        # Files have messages of their own, so this is the output.
        refusal = msg(
            "{path} could not be written: {cause}. Check the path and the free space.",
            path="stdout",
            cause=error.strerror or str(error),
        )
        click.echo(say(refusal), err=True)
        sys.stdout = io.StringIO()  # Python would try the rest again on the way out.
        return _BAD_INPUT
    return 0
