"""Set slagbord up in .venv and start it. Needs only Python 3.11 or later.

python run.py            open the page
python run.py ARGS...    run `slagbord ARGS...`
python run.py test ...   run the tests; further arguments go to pytest
"""

# The syntax here is kept old enough for Python 3.6 to reach the message about its version.
import hashlib
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

OLDEST_PYTHON = (3, 11)
ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
CHROMIUM_NAMES = ("chromium", "chromium-browser", "google-chrome")
FIND_PLAYWRIGHTS_CHROMIUM = """
import os, sys
from playwright.sync_api import sync_playwright
with sync_playwright() as playwright:
    found = os.path.exists(playwright.chromium.executable_path)
sys.exit(not found)
"""


def tell(text):
    print(text, file=sys.stderr, flush=True)


def succeeds(*command, quiet=False):
    """Run a step of the setup. Its output stays off standard output, which belongs to slagbord."""
    output = subprocess.DEVNULL if quiet else sys.stderr
    try:
        return subprocess.call([str(part) for part in command], cwd=ROOT, stdout=output, stderr=output) == 0
    except OSError:
        return False


def set_up(extra=""):
    """Install the project, unless it was already installed here from the same requirements."""
    requirements = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt"))
    fingerprint = hashlib.sha256(requirements + os.fsencode(ROOT)).hexdigest()
    stamp, wanted = VENV / "installed", f"{fingerprint} {extra}"
    # An installation with the extra also serves where none is asked for.
    if PYTHON.exists() and stamp.exists() and stamp.read_text().startswith(wanted):
        return
    tell("Setting slagbord up in .venv. This takes a minute, and is needed only once.")
    has_pip = succeeds(PYTHON, "-m", "pip", "--version", quiet=True)
    if not has_pip and not succeeds(sys.executable, "-m", "venv", "--clear", VENV):
        sys.exit("Could not create .venv. On Debian or Ubuntu, run: sudo apt install python3-venv")
    pip_install = (PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check")
    if not succeeds(*pip_install, "-c", "constraints.txt", "-e", f".[{extra}]" if extra else "."):
        sys.exit("Could not install what slagbord needs (see above). Check the connection and try again.")
    stamp.write_text(wanted)


def install_chromium():
    if any(map(shutil.which, CHROMIUM_NAMES)) or succeeds(PYTHON, "-c", FIND_PLAYWRIGHTS_CHROMIUM):
        return
    tell("Installing Chromium for the browser tests.")
    if shutil.which("apt-get") and os.geteuid() == 0:
        succeeds("apt-get", "update", "-qq")
        if succeeds("apt-get", "install", "-qq", "-y", "chromium") and shutil.which("chromium"):
            return
    if not succeeds(PYTHON, "-m", "playwright", "install", "chromium"):
        tell(
            "Could not install Chromium, so the browser tests cannot run. Install it with your package "
            "manager (on Debian: sudo apt install chromium) and run this again."
        )


def hand_over(*arguments):
    """Become the environment's Python, so that Ctrl+C and the exit status are its own."""
    command = [str(PYTHON), *arguments]
    if os.name != "nt":
        os.execv(command[0], command)
    # Windows has no exec. Ctrl+C reaches both, and this one must not kill the other before it has closed.
    signal.signal(signal.SIGINT, lambda *_: None)
    sys.exit(subprocess.call(command))


def main(arguments):
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(
            f"slagbord needs Python 3.11 or later, and this is {sys.version.split()[0]}. "
            "Get a newer one from python.org and run this again with it."
        )
    if arguments[:1] == ["test"]:
        set_up("test")
        install_chromium()
        os.chdir(ROOT)
        hand_over("-m", "pytest", "--numprocesses=auto", "--maxprocesses=8", "-ra", *arguments[1:])
    else:
        set_up()
        hand_over("-m", "slagbord", *(arguments or ["serve"]))


if __name__ == "__main__":
    main(sys.argv[1:])
