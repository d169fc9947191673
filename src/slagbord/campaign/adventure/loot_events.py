"""Words what happens to loot and coins. Only what enters or leaves the party has a topic for the recap."""

from slagbord.core.actions.events import Event
from slagbord.core.state.belongings import ItemsGained
from slagbord.messages import Argument, Message, counted, msg, signed


def coins_text(coins: int) -> Message:
    return counted("{count} coin", "{count} coins", coins)


class LootFound(Event):
    topic = "found"
    text = msg("The party finds loot. {chest}: {what}.")
    chest: str
    what: tuple[Message, ...]


class _CoinsChanged(Event):
    privacy = "own"
    name: str
    change: int
    coins: int

    def wording(self) -> Message:
        return msg(
            "{name}: coins {change}, now {coins}.",
            name=self.name,
            change=signed(self.change),
            coins=self.coins,
        )


class CoinsGained(_CoinsChanged):
    """They come from nobody in the campaign."""

    topic = "found"


class CoinsSpent(_CoinsChanged):
    """They go to nobody in the campaign."""

    topic = "spent"


class CoinsHandedOver(Event):
    """Both are of the party, or neither is. The party hears of it if `witness` is one of them."""

    privacy, text = "own", msg("{name} pays {coins} to {taker}.")
    witness: str
    name: str
    taker: str
    coins: Message


class CoinsPaid(CoinsHandedOver):
    """They leave the party."""

    topic = "spent"


class CoinsEarned(CoinsHandedOver):
    """They come to the party."""

    topic = "found"


class LootTaken(Event):
    text = msg("{name} takes {what} from {place}.")
    name: str
    what: tuple[Message, ...]
    place: Argument


class LootTakenUnseen(LootTaken):
    """It comes from a chest that the party has not been shown, and is found only now."""

    topic = "found"
    privacy, text = "own", ItemsGained.text


class Stashed(Event):
    text = msg("{name} puts {what} in the stash.")
    name: str
    what: tuple[Message, ...]


class StashFilled(Event):
    text = msg("Into the stash: {what}.")
    what: tuple[Message, ...]


class FoundForStash(StashFilled):
    """It is new to the party."""

    topic = "found"


class CoinsSplit(Event):
    text = msg("{coins} each to {names}.")
    coins: Message
    names: tuple[str, ...]


class CoinsSplitUnseen(CoinsSplit):
    """They come from a secret chest."""

    topic = "found"


class CoinsLeft(Event):
    text = msg("Left in {place}: {coins}.")
    place: Argument
    coins: Message


class CoinsLeftUnseen(CoinsLeft):
    privacy = "secret"


class ChestFilled(Event):
    privacy, text = "secret", msg("{chest} holds: {what}.")
    chest: str
    what: tuple[Message, ...]


class ChestClosed(Event):
    text = msg("{chest} is left behind.")
    chest: str


class ChestRemoved(Event):
    privacy, text = "secret", msg("{chest} is removed.")
    chest: str


class LootRemoved(Event):
    text = msg("Gone from {place}: {what}.")
    place: Argument
    what: tuple[Message, ...]


class StashSpent(LootRemoved):
    """It was the party's."""

    topic = "spent"
