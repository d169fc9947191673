"""Set slagbord up in .venv and start it. Needs only Python 3.11 or later.

python run.py            open the page
python run.py ARGS...    run `slagbord ARGS...`
python run.py test ...   run the tests; further arguments go to pytest
"""

# The syntax here is kept old enough for Python 3.6 to reach the message about its version.
import hashlib
import json
import os
import re
import shutil
import signal
import subprocess
import sys
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path

OLDEST_PYTHON = (3, 11)
ROOT = Path(__file__).resolve().parent
SOURCE = ROOT / "src"
if os.pathsep not in str(ROOT) and os.access(ROOT, os.W_OK):
    VENV = ROOT / ".venv"
else:  # Python cannot make an environment there.
    VENV = Path.home() / ".cache" / "slagbord" / hashlib.sha256(os.fsencode(ROOT)).hexdigest()[:12]
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
STAMP = VENV / "installed"
# It names the version, system and processor that compiled libraries must be made for.
PRINT_KIND = "from importlib.machinery import EXTENSION_SUFFIXES as each; print(each[0])"
# The headless shell comes first, as it draws no window of its own and so is much quicker.
CHROMIUM_NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
FIND_PLAYWRIGHTS_CHROMIUM = """
import os, sys
from playwright.sync_api import sync_playwright
with sync_playwright() as playwright:
    found = os.path.exists(playwright.chromium.executable_path)
sys.exit(not found)
"""
NO_WHEELS = (
    "A library has no ready-made version for this Python on this computer. "
    "Run this again with a 64-bit Python from 3.11 to 3.15, from python.org."
)
# The first match counts: without a connection, pip goes on to say that it found no version.
CAUSES = (
    (r"No space left|not enough space|quota exceeded", "The disk is full. Free 1 GB and run this again."),
    (
        r"Long Path|name too long|WinError 206",
        "This folder's path is too long. Move the folder higher up and run this again.",
    ),
    (
        r"Permission denied|Read-only file system|Operation not permitted|WinError (5|32)\b",
        "A file could not be written. Stop any slagbord that is running, or move this folder to one of "
        "your own that is not being synced, and run this again.",
    ),
    (
        r"ensurepip is not|No module named '?(ensurepip|venv)",
        "This Python lacks its venv module. On Debian or Ubuntu, run: sudo apt install python3-venv",
    ),
    (
        r"CERTIFICATE_VERIFY_FAILED",
        "The download's certificate was not trusted. Check the computer's clock, log in to the Wi-Fi if it "
        "asks for that, or try another network.",
    ),
    (
        r"Connection ?(Error|broken|reset|refused)|ProxyError|timed out|incomplete-download",
        "The libraries could not be downloaded. Check the internet connection and run this again.",
    ),
    (r"No matching distribution|ResolutionImpossible", NO_WHEELS),
)


class SetupError(Exception):
    """A step failed. `output` is what it printed, and `cause` says why in plain words."""

    def __init__(self, output):
        self.output = output
        found = (cause for pattern, cause in CAUSES if re.search(pattern, output))
        self.cause = next(found, "The lines above say why.")


def tell(text):
    print(text, file=sys.stderr, flush=True)


def output_of(*command):
    """Run a step of the setup and return what it printed."""
    try:
        done = subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    except OSError as error:
        raise SetupError(str(error)) from None
    output = done.stdout.decode(errors="replace").strip()
    if done.returncode:
        raise SetupError(output)
    return output


def succeeds(*command):
    """Run a step in sight. Its output stays off standard output, which belongs to slagbord."""
    return subprocess.call(command, cwd=ROOT, stdout=sys.stderr) == 0


def installed():
    """Return the record of the last finished setup, or None if that environment does not run here."""
    try:
        record = json.loads(STAMP.read_bytes())
        return record if record["kind"] == output_of(PYTHON, "-I", "-c", PRINT_KIND) else None
    except (OSError, ValueError, LookupError, TypeError, SetupError):
        return None


def create_environment():
    """Make an empty environment in place of whatever is there."""
    if Path(sys.prefix).resolve() == VENV.resolve():
        # It runs this script, so it works and cannot be removed.
        output_of(PYTHON, "-m", "ensurepip")
        return
    if VENV.is_symlink() or VENV.is_file():
        VENV.unlink()
    STAMP.unlink(missing_ok=True)
    output_of(sys.executable, "-m", "venv", "--clear", VENV)


def install(extras):
    """Install the pinned libraries, or the newest where the pinned have no wheels. Nothing is compiled."""
    project = f".[{','.join(extras)}]" if extras else "."
    pip = (PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--no-user")
    command = (*pip, "--only-binary=:all:", "--editable", project)
    try:
        output_of(*command, "--constraint", "constraints.txt")
    except SetupError as error:
        if error.cause != NO_WHEELS:
            raise
        tell("The tested versions of the libraries are not all made for this Python. Trying others.")
        output_of(*command)


def link_source():
    """Rewrite the install's path file in ASCII, since Python 3.11 reads it in the system's code page."""
    line = f"import sys; sys.path.append({str(SOURCE)!a})\n".encode()
    for pattern in ("Lib/site-packages/*slagbord*.pth", "lib/*/site-packages/*slagbord*.pth"):
        for file in VENV.glob(pattern):
            if file.read_bytes() != line:
                file.write_bytes(line)


def prepare(extras):
    """Bring the environment up to date. One that is finished is kept, whichever Python runs this."""
    declared = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt"))
    requirements, record = hashlib.sha256(declared).hexdigest(), installed()
    if record and extras and record["folder"] != str(ROOT):
        record = None  # The tools' own commands still lead to the old folder.
    current = record and record["requirements"] == requirements
    if not current or not set(extras) <= set(record["extras"]):
        tell(f"Setting slagbord up in {VENV}. This needs the internet and a few minutes, but only once.")
        if current:
            extras = sorted({*extras, *record["extras"]})
        elif not record or record["kind"] != EXTENSION_SUFFIXES[0]:
            create_environment()
        install(extras)
        link_source()
        kind = output_of(PYTHON, "-I", "-c", PRINT_KIND)
        STAMP.write_text(
            json.dumps({"kind": kind, "folder": str(ROOT), "requirements": requirements, "extras": extras})
        )
    link_source()  # The folder may have been moved.


def set_up(*extras):
    """Prepare the environment with these extras of pyproject.toml, or exit with the cause."""
    try:
        try:
            prepare(extras)
        except OSError as error:
            raise SetupError(str(error)) from None
    except SetupError as error:
        sys.exit(
            f"{error.output}\n\nCould not set slagbord up on Python {sys.version.split()[0]}. {error.cause}"
        )
    except KeyboardInterrupt:
        sys.exit("The setup was stopped. Run this again to finish it.")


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
    # iCloud marks the files in .venv as hidden, and Python skips a path file that is.
    if os.pathsep not in str(SOURCE):
        os.environ["PYTHONPATH"] = str(SOURCE)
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
    # Libraries on the user's own path would hide the pinned ones, from pip too.
    os.environ.pop("PYTHONPATH", None)
    if arguments[:1] == ["test"]:
        set_up("test")
        install_chromium()
        os.chdir(ROOT)
        hand_over("-m", "pytest", "--numprocesses=auto", "--maxprocesses=8", "-ra", *arguments[1:])
    else:
        set_up()
        # -P: a file such as random.py in the working folder must not stand in for a library.
        hand_over("-P", "-m", "slagbord", *(arguments or ["serve"]))


if __name__ == "__main__":
    main(sys.argv[1:])
