import pytest

from slagbord.campaigns import AddCharacters, Edit, SetRuling, create_campaign
from slagbord.errors import SlagbordError
from slagbord.vern.tabletop.procedures import turns


class Table:
    """The demo campaign, played by command ids."""

    def __init__(self, campaign):
        self.campaign = campaign

    def command(self, command_id, actor=None, /, **fields):
        return self.campaign.commands()[command_id](**({"actor": actor} if actor else {}), **fields)

    def do(self, command_id, actor=None, /, dice=(), player=None, **fields):
        seat = self[player].id if player else None
        return self.campaign.do(
            self.command(command_id, actor, **fields), dice=dice, seed=1, player=seat
        ).report

    def told(self, *command, **fields):
        return " ".join(str(line.text) for line in self.do(*command, **fields).lines)

    def refusal(self, *command, **fields):
        before = self.campaign.log(1)
        with pytest.raises(SlagbordError) as refused:
            self.do(*command, **fields)
        assert self.campaign.log(1) == before
        return str(refused.value)

    def add(self, **sheet):
        self.campaign.do(AddCharacters(sheets=(sheet,)))

    def edit(self, name, changes):
        return self.campaign.do(Edit(actor=name, changes=changes)).report

    def rule(self, ruling, option):
        self.campaign.do(SetRuling(name=ruling, option=option))

    def fight(self, *opponents, **declared):
        """Up to the first action, with the players first."""
        self.do("start-fight", players=tuple(declared), opponents=opponents or ("Banditt 1",))
        self.round(**declared)

    def round(self, **declared):
        self.do("initiative", dice=[6, 1])
        for name, fields in declared.items():
            self.do("declare", name, **fields)
        self.do("declare")

    def __getitem__(self, name):
        return self.campaign.world().find(name)

    def shown(self, name):
        return self[name].shown(self.campaign.world().rules)

    @property
    def now(self):
        world = self.campaign.world()
        return turns.phase(world), [turn.who.name for turn in turns.turns_now(world)]

    @property
    def queue(self):
        return [pending.spell.name for _, pending in turns.spell_queue(self.campaign.world())]


@pytest.fixture
def table(tmp_path):
    with create_campaign(tmp_path / "vern.db", "vern", demo=True) as campaign:
        yield Table(campaign)
