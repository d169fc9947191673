"""Writes files of each kind in the present format, and what they open as: `python -m tests.frozen.freeze`.

Run it when a format is new. `--afresh` replaces its files, which must not happen after its release.
"""

import argparse
import json
import shutil
from pathlib import Path

from slagbord import catalog
from slagbord.campaign.seats.tokens import seat_everyone
from slagbord.campaign.storage.migrations import present_format
from slagbord.campaigns import Coins, Condition, FreeRoll, Note, create_campaign
from tests.frozen.opening import expectation_of, opened
from tests.frozen.outputs import run
from tests.scenes import VERN_MID_ROUND_WITH_A_SPELL_PENDING, played

ROOT = Path(__file__).parents[2]
HOUSE_RULES = [ROOT / "examples" / "house-rules.toml", ROOT / "tests" / "house" / "everything.toml"]
OPENINGS = {"vern": VERN_MID_ROUND_WITH_A_SPELL_PENDING}
LEFT_OPEN = {"omen": "vigilance --actor Tyra --dice 6,5", "vern": "test --actor Ulf"}
LANGUAGES = {"omen": "sv", "vern": "nb"}
# Each of these leaves a kind of document. The demo brings pages, a picture, templates and an encounter.
ADVENTURE = """
page --title Brev --text "Kom **ensam**, [[{name}]]."
show-page --title Brev --to {name}
page --title Karta --text Norr
show-page --title Karta --screen
chest --name Skrin --item Nyckel --item Ring --coins 9
open-chest --chest Skrin
stash --chest Skrin --item Ring
give-experience --amount 2
set-editing --freely
clock --day 2 --time 18:30
new-session
"""
SHORT_SHEETS = {
    "omen": """game = "omen"
name = "Soldat"
health = 10
combat = 5
skills = ["Närkamp"]
armour = 1
weapons = [{ name = "Svärd", bonus = 3, damage_bonus = 0 }]
""",
    "vern": """game = "vern"
name = "Ragna"
base_hp = 12
might = 2
agility = 1
weapons = ["Stridsøks", "Kniv"]
armour = "Naglet Lær"
""",
}


def freeze(game_id, folder):
    with create_campaign(folder / "campaigns" / f"{game_id}.slagbord", game_id, demo=True) as campaign:
        name = campaign.show().characters[0].name
        for line in ADVENTURE.format(name=name).strip().splitlines():
            assert played(campaign, line), line
        run(["campaign", "recap", str(campaign.path), "--summary", "De nådde vadet."])
        run(
            [
                "campaign",
                "export-adventure",
                str(campaign.path),
                str(folder / "adventures" / f"{game_id}.json"),
            ]
        )
        for line in OPENINGS.get(game_id) or campaign.game.tabletop.demo().things_to_try:
            assert played(campaign, line), line
        campaign.set_house_rules(HOUSE_RULES[0].read_text(encoding="utf-8"))
        campaign.do(Note(text="Åsa Bjørnsdóttir was here."))
        campaign.do(Condition(actor=name, name="wet"))
        assert played(campaign, LEFT_OPEN[game_id], "--pause", "--physical")
        campaign.do(FreeRoll(expression="3d6", actor=name), dice=[4], physical=True)
        campaign.do(Coins(actor=name, amount=7))
        campaign.undo()
        seat_everyone(campaign)
        campaign.export(folder / "exports" / f"{game_id}.json")
        sheets = folder / "sheets"
        campaign.export_sheets(sheets / f"{game_id}-one.toml", names=[name])
        campaign.export_sheets(sheets / f"{game_id}-all.csv")
        campaign.export_sheets(sheets / f"{game_id}-all.xlsx")
        campaign.export_sheets(sheets / f"{game_id}-gear.csv", only="gear")
        campaign.export_sheets(sheets / f"{game_id}-original.csv", language=LANGUAGES[game_id])
    (sheets / f"{game_id}-short.toml").write_text(SHORT_SHEETS[game_id], encoding="utf-8")
    shutil.copy(ROOT / "examples" / "sheets" / f"{game_id}-party.csv", sheets)


def freeze_all(folder):
    for kind in ("adventures", "campaigns", "exports", "sheets", "house-rules"):
        (folder / kind).mkdir(parents=True)
    for game_id in catalog.GAME_IDS:
        freeze(game_id, folder)
    for path in HOUSE_RULES:
        shutil.copy(path, folder / "house-rules")
    for path in sorted(folder.glob("*/*")):
        text = json.dumps(opened(path), ensure_ascii=False, indent=1)
        expectation_of(path).write_text(text + "\n", encoding="utf-8")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--afresh", action="store_true")
    present = Path(__file__).with_name(f"format-{present_format()}")
    if parser.parse_args().afresh:
        shutil.rmtree(present, ignore_errors=True)
    if present.exists():
        parser.error(f"{present.name} is frozen already.")
    freeze_all(present)
