"""Writes a played campaign of each game in the present format: `python -m tests.frozen.freeze`.

Run it when a format is new. Once that format is released, its files stay as they are for ever.
"""

import json
from pathlib import Path

from slagbord import catalog
from slagbord.campaign.migrations import present_format
from slagbord.campaigns import Coins, Condition, FreeRoll, Note, create_campaign
from tests.scenes import VERN_MID_ROUND_WITH_A_SPELL_PENDING, played

OPENINGS = {"vern": VERN_MID_ROUND_WITH_A_SPELL_PENDING}
LEFT_OPEN = {"omen": "vigilance --actor Tyra --dice 6,5", "vern": "test --actor Ulf"}


def freeze(game_id, folder):
    path = folder / f"{game_id}.slagbord"
    path.unlink(missing_ok=True)
    with create_campaign(path, game_id, demo=True) as campaign:
        lines = OPENINGS.get(game_id) or campaign.game.tabletop.demo().things_to_try
        name = campaign.show().characters[0].name
        for line in lines:
            assert played(campaign, line), line
        campaign.do(Note(text="Åsa Bjørnsdóttir was here."))
        campaign.do(Condition(actor=name, name="wet"))
        assert played(campaign, LEFT_OPEN[game_id], "--pause", "--physical")
        campaign.do(FreeRoll(expression="3d6", actor=name), dice=[4], physical=True)
        campaign.do(Coins(actor=name, amount=7))
        campaign.undo()
        shown = json.dumps(campaign.show().to_json(), ensure_ascii=False, indent=1)
    path.with_suffix(".json").write_text(shown + "\n", encoding="utf-8")


if __name__ == "__main__":
    present = Path(__file__).with_name(f"format-{present_format()}")
    present.mkdir(exist_ok=True)
    for each in catalog.GAME_IDS:
        freeze(each, present)
