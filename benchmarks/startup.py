"""`slagbord roll 1d6` against importing its libraries: `python -m benchmarks.startup`."""

import compileall
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import slagbord
from benchmarks.timing import Table, race


def run(*command):
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)


if __name__ == "__main__":
    # The libraries were compiled when they were installed; a checkout may not have been.
    compileall.compile_dir(Path(slagbord.__file__).parent, quiet=1)
    program = shutil.which("slagbord", path=sysconfig.get_path("scripts"))
    ours, imports = race(
        lambda: run(program, "roll", "1d6"),
        lambda: run(sys.executable, "-c", "import click, lark, rich.console"),
        repeats=30,
    )
    table = Table("Importing click, lark and rich")
    table.slower("`slagbord roll 1d6`", ours, imports, at_most=1.5)
    sys.exit(table.status)
