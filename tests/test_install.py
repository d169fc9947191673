"""The package works away from the checkout, with its tables, templates and assets inside it."""

import json
import os
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import httpx
import pytest

ROOT = Path(__file__).parent.parent
RANGED = "omen ranged --base 5 --skill --gear 4 --distance 25 --defence 4 --targets 2 --dice 6,6,5,5,5 --json"
PIP = (sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check")


@pytest.fixture(autouse=True)
def no_way_to_the_checkout(monkeypatch):
    monkeypatch.delenv("PYTHONPATH", raising=False)


def run(*command, cwd):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    return done.stdout


def wheel(folder):
    run(*PIP, "wheel", "--no-deps", "--no-build-isolation", ROOT, cwd=folder)
    return next(folder.glob("slagbord-*.whl"))


def git_url(folder):
    if not shutil.which("git") or not (ROOT / ".git").exists():
        pytest.skip("This needs git and a clone of the project.")
    return f"git+{ROOT.as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_an_installed_copy_resolves_a_shot_and_serves_the_page(source, tmp_path):
    home = tmp_path / "environment"
    run(sys.executable, "-m", "venv", "--without-pip", home, cwd=tmp_path)
    paths = sysconfig.get_paths("venv", vars={"base": home, "platbase": home})
    python, slagbord = (Path(paths["scripts"], name) for name in ("python", "slagbord"))
    # Borrowing the libraries keeps this quick and offline. Their folder's own .pth files, one of which
    # leads to the checkout, are not read.
    Path(paths["purelib"], "libraries.pth").write_text(sysconfig.get_path("purelib"))
    alone = ("--no-deps", "--no-build-isolation", "--ignore-installed")
    run(python, *PIP[1:], "install", *alone, source(tmp_path), cwd=tmp_path)

    imported = run(python, "-c", "import slagbord; print(slagbord.__file__)", cwd=tmp_path)
    assert os.path.realpath(imported.strip()).startswith(os.path.realpath(home))

    shot = json.loads(run(slagbord, *RANGED.split(), cwd=tmp_path))
    assert [shot[key] for key in ("value", "resistance", "outcome", "degree")] == [11, 10, 13, "L"]
    assert [shot["effects"][key] for key in ("damage_dice", "strain", "damage", "fatigue")] == [3, 7, 4, 3]

    command = [slagbord, "serve", "--port", "0", "--no-browser"]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as server:
        try:
            link = server.stdout.readline().strip()
            with httpx.Client(
                base_url=link.partition("join/")[0], follow_redirects=True, trust_env=False, timeout=60
            ) as client:
                assert "Try a demo" in client.get(link).text
                assert 'id="odds"' in client.get("/roll").text
                client.post("/lobby/demo", data={"game": "vern"})
                assert "Ragna" in client.get("/table").text
                offered = client.get("/table/house-rules/rows").text
                assert "Pisk" in offered and "Bryting" in offered
                assert client.get("/static/css/tokens.css").status_code == 200
        finally:
            server.terminate()
