import pytest

from slagbord.campaigns import AddCharacters, create_campaign
from slagbord.omen.tabletop import TABLETOP


class Table:
    """A campaign of Ada, a player character, and the NPC Bo, with any further keys and sheets."""

    def __init__(self, campaign, ada, bo, more, rulings):
        self.campaign, self.rulings = campaign, rulings
        sheets = [{"name": "Ada", **ada}, {"name": "Bo", "kind": "npc", **bo}, *more]
        campaign.do(AddCharacters(sheets=sheets))

    def do(self, command, /, *dice, **fields):
        made = self.campaign.commands()[command](**fields)
        return self.campaign.do(made, dice=dice, seed=1, rulings=self.rulings).report

    def __getitem__(self, name):
        world = self.campaign.world()
        return world.find(name).shown(world.rules.with_rulings(self.rulings))

    @property
    def state(self):
        return TABLETOP.shown(self.campaign.world())


@pytest.fixture
def table(tmp_path):
    opened = []

    def lay(ada=(), bo=(), more=(), rulings=()):
        opened.append(create_campaign(tmp_path / f"{len(opened)}.db", "omen"))
        return Table(opened[-1], dict(ada), dict(bo), more, dict(rulings))

    yield lay
    for campaign in opened:
        campaign.close()
