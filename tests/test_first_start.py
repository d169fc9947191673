"""run.py, on a tiny project that needs no download."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import pytest

import run

PYPROJECT = '[build-system]\nrequires = []\nbuild-backend = "backend"\nbackend-path = ["."]\n'
BACKEND = """
import os, shutil, zipfile

def build_editable(folder, config_settings=None, metadata_directory=None):
    name = "slagbord-1-py3-none-any.whl"
    with zipfile.ZipFile(shutil.copy(name, folder), "a") as wheel:
        wheel.writestr("_slagbord.pth", os.path.abspath("src"))
    return name
"""


def wheel(folder, name, *metadata):
    with ZipFile(folder / f"{name}-1-py3-none-any.whl", "w") as file:
        info = f"{name}-1.dist-info"
        lines = ("Metadata-Version: 2.1", f"Name: {name}", "Version: 1", *metadata)
        file.writestr(f"{info}/METADATA", "\n".join(lines))
        file.writestr(f"{info}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n")
        file.writestr(f"{info}/RECORD", "")


def start(clone):
    environment = os.environ | {"PIP_NO_INDEX": "1", "PIP_FIND_LINKS": "."}
    command = [sys.executable, clone / "run.py", "roll"]
    return subprocess.run(command, env=environment, capture_output=True, text=True, errors="replace")


def test_it_recovers_from_a_foreign_and_a_failed_environment_and_survives_a_move(tmp_path):
    clone = tmp_path / "Björn Å"
    (clone / "src/slagbord").mkdir(parents=True)
    (clone / "src/slagbord/__main__.py").write_text("import sys; print(sys.argv[1:])")
    (clone / "pyproject.toml").write_text(PYPROJECT)
    (clone / "backend.py").write_text(BACKEND)
    (clone / "constraints.txt").write_text("library==2")
    shutil.copy(run.__file__, clone)
    wheel(clone, "slagbord", "Requires-Dist: library")
    (foreign := clone / ".venv/from-another-computer").mkdir(parents=True)

    failed = start(clone)
    assert (failed.returncode, failed.stdout) == (1, "")
    assert failed.stderr.strip().endswith(run.NO_WHEELS)
    assert not foreign.exists()

    (left_over := clone / ".venv/half-installed").touch()
    wheel(clone, "library")
    started = start(clone)
    assert started.stdout == "['roll']\n"
    assert "Trying others" in started.stderr
    assert not left_over.exists()

    clone = clone.rename(tmp_path / "Ásta 李")
    again = start(clone)
    assert (again.stdout, again.stderr) == ("['roll']\n", "")
    (path_file,) = clone.glob(".venv/**/_slagbord.pth")
    assert path_file.read_bytes().isascii()
    python = clone / ".venv" / run.PYTHON.relative_to(run.VENV)
    assert subprocess.check_output([python, "-I", "-m", "slagbord"], text=True) == "[]\n"

    path_file.unlink()  # To Python, the same as when iCloud hides it.
    assert start(clone).stdout == "['roll']\n"


@pytest.mark.parametrize(
    ("stamp", "python", "is_kept"),
    [
        (f'{{"kind": "{run.EXTENSION_SUFFIXES[0]}"}}', sys.executable, True),
        (f'{{"kind": "{run.EXTENSION_SUFFIXES[0]}"}}', "uninstalled", False),
        ('{"kind": ".cp310-win32.pyd"}', sys.executable, False),
        ("0a1b2c test", sys.executable, False),
    ],
)
def test_an_environment_is_kept_only_if_its_python_still_fits(stamp, python, is_kept, tmp_path, monkeypatch):
    monkeypatch.setattr(run, "STAMP", tmp_path / "installed")
    monkeypatch.setattr(run, "PYTHON", Path(python))
    run.STAMP.write_text(stamp)
    assert bool(run.installed()) == is_kept


@pytest.mark.parametrize(
    ("printed", "cause"),
    [
        ("NewConnectionError('…: Name or service not known')\nNo matching distribution found", "internet"),
        ("connection broken by 'SSLError([CERTIFICATE_VERIFY_FAILED]\nNo matching distribution", "clock"),
        ("ERROR: No matching distribution found for numpy==2.4.6", "no ready-made version"),
        ("OSError: [Errno 28] No space left on device", "disk is full"),
        ("OSError: [WinError 5] Åtkomst nekad", "could not be written"),
        ("HINT: this system does not have Windows Long Path support enabled.", "too long"),
        ("not created successfully because ensurepip is not\navailable.", "python3-venv"),
        ("Segmentation fault", "lines above"),
    ],
)
def test_a_failure_is_put_down_to_its_cause(printed, cause):
    assert cause in run.SetupError(printed).cause
