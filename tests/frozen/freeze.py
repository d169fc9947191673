"""Writes a played campaign of each game in the present format: `python -m tests.frozen.freeze`.

Run it when a format is new. Once that format is released, its files stay as they are for ever.
"""

import json
import shlex
from pathlib import Path

from slagbord import catalog
from slagbord.campaign.migrations import present_format
from slagbord.campaigns import Coins, Condition, FreeRoll, Note, create_campaign
from slagbord.cli import main


def freeze(game_id, folder):
    path = folder / f"{game_id}.slagbord"
    path.unlink(missing_ok=True)
    with create_campaign(path, game_id, demo=True) as campaign:

        def play(line, *flags):
            return (
                main([game_id, *shlex.split(line), "--campaign", str(path), "--seed=1", "--json", *flags])
                == 0
            )

        lines, name = campaign.game.tabletop.demo().things_to_try, campaign.show().characters[0].name
        for line in lines:
            assert play(line), line
        campaign.do(Note(text="Åsa Bjørnsdóttir was here."))
        campaign.do(Condition(actor=name, name="wet"))
        # The first of the game's own actions that is still allowed and has a question stays open.
        any(play(line, "--pause", "--physical") and campaign.open_rolls() for line in lines)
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
