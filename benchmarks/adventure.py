"""An action and its pages after a whole adventure, against a new campaign: `python -m benchmarks.adventure`.

An action has arrived when the game master's table and every phone have had its event and fetched their page.
The two servers are separate processes and take turns, so that a busy spell hits both.
"""

import asyncio
import sys
from io import BytesIO
from statistics import median
from tempfile import TemporaryDirectory

from PIL import Image

from benchmarks.table import ROLL, SECONDS_AT_MOST, WARM_UP, campaign_file, crowd, in_turns
from benchmarks.timing import Table
from slagbord.campaign.adventure.pictures import saved_anew
from slagbord.campaign.seats.pictures import keep_picture

PAGES, PICTURES, ENTRIES, HANDOUTS, PHONES = 500, 100, 50_000, 100, 4
ACTIONS, AT_MOST = 120, 1.5


def noise():
    Image.effect_noise((320, 240), 40).save(content := BytesIO(), "JPEG")
    return saved_anew(content.getvalue())


def write_adventure(campaign):
    """Pages of 4 kB, some with a picture. Half of the handouts go to all, and half to one player."""
    write, show = campaign.command("page"), campaign.command("show-page")
    party = [each.id for each in campaign.world().characters.values() if each.is_pc]
    with campaign.database.transaction():
        for number in range(PAGES):
            title, images = f"Page {number}", (keep_picture(campaign, noise()),) if number < PICTURES else ()
            campaign.do(write(title=title, text=f"What is found in room {number}. " * 150, image=images))
            if number < HANDOUTS:
                campaign.do(show(title=title, to=party[number // 2 % len(party)] if number % 2 else ()))


async def measure(table, folder, game):
    files = (
        campaign_file(folder, game, PHONES, ENTRIES, prepare=write_adventure),
        campaign_file(folder, game, PHONES),
    )
    async with crowd(*files[0], with_master=True) as long, crowd(*files[1], with_master=True) as new:
        await in_turns([long, new], ACTIONS)
    assert all(b"Page 98" in page for page in long.pages[:PHONES]), "A phone lacks its latest handout."
    work = f"{game}: {PAGES} pages, {PICTURES} pictures, {ENTRIES:,} entries"
    table.slower(f"{work}, median", median(long.times[WARM_UP:]), median(new.times[WARM_UP:]), AT_MOST)
    table.slower(f"{work}, 95th percentile", long.p95, new.p95, AT_MOST)


async def main(folder):
    table = Table("A new campaign")
    async with asyncio.timeout(SECONDS_AT_MOST):
        for game in ROLL:
            await measure(table, folder, game)
    return table.status


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        sys.exit(asyncio.run(main(scratch)))
