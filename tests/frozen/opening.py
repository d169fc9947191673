"""What a stored file opens as, in the keys of `--json` and without any text for people."""

import json
import shutil
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory

from slagbord import catalog
from slagbord.campaign.seats.tokens import seat_everyone
from slagbord.campaigns import open_campaign
from slagbord.house_rules import HouseRules
from tests.frozen.outputs import run

# Wording, and what compares a file with the rules of the day.
_PASSED_OVER = {
    "title",
    "text",
    "label",
    "prompt",
    "purpose",
    "effect",
    "lines",
    "warnings",
    "changed_defaults",
}


def wordless(value, also=()):
    if isinstance(value, dict):
        return {key: wordless(each, also) for key, each in value.items() if key not in {*_PASSED_OVER, *also}}
    return [wordless(each, also) for each in value] if isinstance(value, list) else value


def expectation_of(path):
    return path.with_name(f"{path.name}.opens-as.json")


def opened(path, *flags):
    """By its folder, the file is a campaign, an export, an adventure, a sheet or house rules."""
    read = {"adventures": _adventure, "campaigns": _campaign, "exports": _export}
    read |= {"sheets": _sheet, "house-rules": _house_rules}
    with TemporaryDirectory() as folder, chdir(folder):
        return read[path.parent.name](path, lambda *words: run([*map(str, words), *flags]))


def _campaign(path, ask):
    whole = _whole(shutil.copyfile(path, "copy"), ask)
    with open_campaign("copy") as campaign:
        return whole | {"seats": seat_everyone(campaign)}


def _export(path, ask):
    ask("campaign", "restore", path, "restored")
    return _whole("restored", ask)


def _adventure(path, ask):
    ask("campaign", "new", "new", "--game", path.stem, "--name", "New")
    ask("campaign", "import-adventure", "new", path)
    return _prepared("new", ask)


def _prepared(campaign, ask):
    """The pages, templates, encounters and chests, which `show` has little of."""
    ask("campaign", "export-adventure", campaign, "adventure.json", "--name", "Again")
    written = json.loads(Path("adventure.json").read_bytes())
    # A picture's bytes, and so its name, depend on the library that saved it.
    for part in (written, *written.get("pages", ())):
        part["pictures"] = len(part.get("pictures", ()))
    return written


def _whole(campaign, ask):
    rulings = ask("campaign", "rulings", campaign)["rulings"]
    return {
        "show": wordless(ask("campaign", "show", campaign)),
        "log": wordless(ask("campaign", "log", campaign, "--last", 1000)),
        "rulings": {each["id"]: each["chosen"] for each in rulings},
        "prepared": _prepared(campaign, ask),
    }


def _sheet(path, ask):
    game, _, contents = path.stem.partition("-")
    ask("campaign", "new", "new", "--game", game, "--name", "New")
    if contents == "gear":
        ask("campaign", "import", "new", path.with_name(f"{game}-all.csv"))
    ask("campaign", "import", "new", path, "--replace")
    return wordless(ask("campaign", "show", "new"), also=["id"])


def _house_rules(path, ask):
    """The rows that it adds to the listings, its own checks' odds, and its rulings."""
    house, found = HouseRules.read(path), {}
    for game in map(catalog.game, house.games):
        rules, printed = house.rules(game.id), game.rules()
        found[f"{game.id} rulings"] = dict(rules.chosen)
        for listing in game.listings:
            before = ask(game.id, listing)[listing]
            rows = [row for row in ask(game.id, listing, "--rules", path)[listing] if row not in before]
            found[f"{game.id} {listing}"] = {row["id"]: wordless(row) for row in rows}
        for check in sorted(game.actions(rules).keys() - game.actions(printed).keys()):
            found[f"{game.id} {check}"] = wordless(ask(game.id, check, "--rules", path, "--odds"))
    return found
