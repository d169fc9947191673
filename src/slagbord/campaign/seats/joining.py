"""Lets phones ask for a seat by the table's code, and the game master admit or refuse them."""

from random import choice

from slagbord.campaign.adventure.wishes import Wish
from slagbord.campaign.commands.building import Build
from slagbord.campaign.seats import tokens
from slagbord.campaign.seats.snapshot import snapshot_of
from slagbord.campaign.service import Campaign
from slagbord.campaign.storage import phones
from slagbord.campaign.storage.phones import Phone, State
from slagbord.errors import InputError, LimitError, RuleError
from slagbord.messages import msg

MAX_WAITING = 8
MAX_PLAYER_NAME = 30
_MOST_REFUSED_KEPT = 20
_NUMBERS = range(100, 1000)


def knock(campaign: Campaign, name: str, token: str = "") -> Phone:
    """Put a phone among those who wait. One that has asked before keeps its token."""
    if not (name := " ".join(name.split())):
        raise InputError(msg("{what}: this is needed. Fill it in.", what=msg("Name")), "name")
    if len(name) > MAX_PLAYER_NAME or not name.isprintable():
        raise InputError(msg("Give a name of at most {limit} letters.", limit=MAX_PLAYER_NAME), "name")
    with campaign.database.transaction():
        known = snapshot_of(campaign).phones
        others = [each for each in known.values() if each.token != token]
        if sum(each.state == "waiting" for each in others) >= MAX_WAITING:
            raise LimitError(
                msg("Too many are waiting already. Try again when the game master has answered.")
            )
        for old in [each for each in others if each.state == "refused"][:-_MOST_REFUSED_KEPT]:
            phones.drop(campaign.database.connection, old.token)
        taken = {each.number for each in others if each.state in ("waiting", "building")}
        number = choice([each for each in _NUMBERS if each not in taken])
        return _put(campaign, Phone(token if token in known else tokens.new_token(), number, name, "waiting"))


def admit(campaign: Campaign, number: int, character: str | None = None) -> Phone:
    """Let a phone play this character, or make a new one."""
    with campaign.database.transaction():
        phone = _numbered(campaign, number)
        if character is None:
            return _put(campaign, phone._replace(state="building"))
        if not (found := campaign.world().find(character, "character")).is_pc:
            raise RuleError(msg("A phone can play only a player character."), "character")
        return _put(campaign, phone._replace(state="playing", character=found.id))


def refuse(campaign: Campaign, number: int) -> Phone:
    with campaign.database.transaction():
        return _put(campaign, _numbered(campaign, number)._replace(state="refused"))


def refuse_waiting(campaign: Campaign) -> None:
    with campaign.database.transaction():
        for phone in phones_that(campaign, "waiting"):
            _put(campaign, phone._replace(state="refused"))


def take_seat(campaign: Campaign, token: str, wish: Wish) -> None:
    """Make an admitted phone's character, and seat the phone. A second try by the same phone does nothing."""
    with campaign.database.transaction():
        phone = snapshot_of(campaign).phones.get(token)
        if phone is not None and phone.state == "building":
            before = campaign.world().names()
            campaign.do(Build(wish=wish, by_player=True))
            # It is not looked up by its name, which could be another character's id.
            (made,) = campaign.world().names().keys() - before
            _put(campaign, phone._replace(state="playing", character=made))


def phones_that(campaign: Campaign, *states: State) -> list[Phone]:
    return [each for each in snapshot_of(campaign).phones.values() if each.state in states]


def _numbered(campaign: Campaign, number: int) -> Phone:
    for phone in phones_that(campaign, "waiting", "building"):
        if phone.number == number:
            return phone
    raise RuleError(msg("That phone is no longer waiting."))


def _put(campaign: Campaign, phone: Phone) -> Phone:
    phones.put(campaign.database.connection, phone)
    return phone
