"""Moves coins and things between the party, their stash and the chests that are open to them."""

from typing import Annotated, Any

from pydantic import Field

from slagbord.campaign.adventure import loot_events as events
from slagbord.campaign.adventure.loot import Contents, drop_chest, more_coins
from slagbord.campaign.commands.places import MaybeChest, Moving, Pile, Sheet, coins_in, one_of, pile_of
from slagbord.campaign.world import game_of
from slagbord.core.actions.inputs import Ask
from slagbord.core.actions.run import Run
from slagbord.core.state.belongings import MAX_COUNT, handed_over
from slagbord.core.state.commands import Actor, Command
from slagbord.core.state.documents import MAX_COINS, Character, Name
from slagbord.core.state.world import MAX_CHARACTERS, World
from slagbord.errors import InputError, RuleError
from slagbord.messages import Message, msg

_MaybeActor = Annotated[str | None, Ask(msg("Who acts"), character=True)]
_MOVING = frozenset({"chest", "item", "count", "coins", "everything"})


def _tidy(world: World[Any, Any], pile: Pile) -> None:
    if pile.chest and not pile.contents:
        drop_chest(world, pile.chest)


def _handle(command: Command[Any, Any], world: World[Any, Any], run: Run, actor: Character) -> None:
    game_of(world).tabletop.belongings.handle(command, world, run, actor)


def _part_with(command: Command[Any, Any], world: World[Any, Any], run: Run, actor: Character) -> None:
    """Charge the one who lets go of a thing. What is taken from the fallen costs them nothing."""
    if not game_of(world).tabletop.belongings.is_fallen(world.rules, actor):
        _handle(command, world, run, actor)


def _other(world: World[Any, Any], actor: str, to: str) -> Character:
    if to == actor:
        raise InputError(msg("Choose someone else."), "to")
    other: Character = world.characters[to]
    return other


def _towards(world: World[Any, Any], actor: str, action: Message, to: str) -> Message:
    giver, taker = world.characters[actor].name, world.characters[to].name
    return msg("{actor}: {action} → {target}", actor=giver, action=action, target=taker)


class Take(Moving):
    """Takes from a chest, or without one from the stash."""

    id = "take"
    in_menus = False
    title = msg("Take loot")
    player_fields = _MOVING
    actor: Actor
    chest: MaybeChest = None

    def play(self, world: World[Any, Any], run: Run) -> None:
        actor, pile = world.characters[self.actor], pile_of(world, self.chest)
        share = self.taken_from(world, pile)
        event = events.LootTaken if pile.in_sight else events.LootTakenUnseen
        run.emit(event(actor.name, share.titles, pile.name))
        Sheet(self, world, actor).add(share)
        _tidy(world, pile)
        if share.items:
            _handle(self, world, run, actor)


class Stash(Moving):
    """Fills the stash from a chest, or else from the actor's sheet."""

    id = "stash"
    in_menus = False
    title = msg("Put in the stash")
    player_fields = _MOVING
    actor: _MaybeActor = None
    chest: MaybeChest = None

    def play(self, world: World[Any, Any], run: Run) -> None:
        actor = world.characters.get(self.actor or "")
        if self.chest:
            share = self.taken_from(world, pile := pile_of(world, self.chest))
            _tidy(world, pile)
            new = not pile.in_sight
        elif actor:
            share, new = self.taken_from(world, Sheet(self, world, actor)), not actor.is_pc
        else:
            raise InputError(msg("Name who has it, or the chest that it is in."), "actor")
        Pile(world).add(share)
        if new or not actor:
            run.emit((events.FoundForStash if new else events.StashFilled)(share.titles))
        else:
            run.emit(events.Stashed(actor.name, share.titles))
        if actor and share.items:
            (_handle if self.chest else _part_with)(self, world, run, actor)


class HandOver(Command[Any, Any]):
    id = "hand-over"
    in_menus = False
    title = msg("Hand over")
    player_fields = frozenset({"to", "item", "count"})
    actor: Actor
    to: Annotated[str, Ask(msg("Hand it over to"), character=True)]
    item: Annotated[Name, Ask(msg("Item"))]
    count: Annotated[int | None, Ask(msg("How many, if not all")), Field(ge=1, le=MAX_COUNT)] = None

    def headline(self, world: World[Any, Any]) -> Message:
        return _towards(world, self.actor, self.title, self.to)

    def play(self, world: World[Any, Any], run: Run) -> None:
        actor, taker = world.characters[self.actor], _other(world, self.actor, self.to)
        giver = Sheet(self, world, actor)
        share = giver.take(Contents(items=[one_of(world, giver.contents, self.item, self.count)]))
        Sheet(self, world, taker).add(share)
        run.emit(handed_over(actor, taker, share.titles))
        _part_with(self, world, run, actor)


class Coins(Command[Any, Any]):
    """Changes the actor's coins, or pays them to someone."""

    id = "coins"
    title = msg("Change coins")
    player_fields = frozenset({"amount", "to"})
    actor: Actor
    amount: Annotated[int, Ask(msg("Coins gained, or spent if negative")), Field(ge=-MAX_COINS, le=MAX_COINS)]
    to: Annotated[str | None, Ask(msg("Pay the amount to"), character=True, rare=True)] = None

    def headline(self, world: World[Any, Any]) -> Message:
        return _towards(world, self.actor, msg("Pay"), self.to) if self.to else super().headline(world)

    def play(self, world: World[Any, Any], run: Run) -> None:
        actor = world.characters[self.actor]
        if self.to and self.amount < 1:
            raise InputError(msg("A payment is at least 1 coin. Give it without a minus."), "amount")
        change = -self.amount if self.to else self.amount
        coins_in(Sheet(self, world, actor), -change, "amount")
        run.data["coins"] = actor.coins = more_coins(actor.coins, change)
        if self.to:
            self._pay(run, actor, _other(world, self.actor, self.to))
        else:
            run.emit(
                (events.CoinsSpent if change < 0 else events.CoinsGained)(actor.name, change, actor.coins)
            )

    def _pay(self, run: Run, payer: Character, taker: Character) -> None:
        taker.coins = more_coins(taker.coins, self.amount)
        event: type[events.CoinsHandedOver] = events.CoinsHandedOver
        if payer.is_pc != taker.is_pc and payer.hidden == taker.hidden:
            event = events.CoinsPaid if payer.is_pc else events.CoinsEarned
        witness = payer if payer.is_pc else taker
        run.emit(event(witness.name, payer.name, taker.name, events.coins_text(self.amount)))
        # Of a payment with someone hidden, the party reads only the side that they know.
        if payer.hidden and not taker.hidden:
            run.emit(events.CoinsGained(taker.name, self.amount, taker.coins))
        elif taker.hidden and not payer.hidden:
            run.emit(events.CoinsSpent(payer.name, -self.amount, payer.coins))


class SplitCoins(Command[Any, Any]):
    """Deals out the coins of a chest or the stash evenly. What cannot be divided stays."""

    id = "split-coins"
    in_menus = False
    title = msg("Split the coins")
    player_fields = frozenset({"chest", "amount"})
    actor: _MaybeActor = None
    chest: MaybeChest = None
    amount: Annotated[int | None, Ask(msg("How many, if not all")), Field(ge=1, le=MAX_COINS)] = None
    among: Annotated[
        tuple[str, ...],
        Ask(msg("Among these, if not the whole party"), character=True),
        Field(max_length=MAX_CHARACTERS),
    ] = ()

    def play(self, world: World[Any, Any], run: Run) -> None:
        pile, takers = pile_of(world, self.chest), self._takers(world)
        coins = coins_in(pile, self.amount or pile.contents.coins or 1, "amount")
        if not (each := coins // len(takers)):
            refusal = msg("There are too few coins left to split among {number}.", number=len(takers))
            raise RuleError(refusal, "amount")
        for taker in takers:
            Sheet(self, world, taker).add(pile.take(Contents(coins=each)))
        event = events.CoinsSplit if pile.in_sight else events.CoinsSplitUnseen
        # A line that names someone hidden is left out for the party, so each of those has her own.
        in_sight = tuple(taker.name for taker in takers if not taker.hidden)
        for names in filter(None, (in_sight, *((taker.name,) for taker in takers if taker.hidden))):
            run.emit(event(events.coins_text(each), names))
        if pile.contents.coins:
            left = events.CoinsLeft if pile.in_sight else events.CoinsLeftUnseen
            run.emit(left(pile.name, events.coins_text(pile.contents.coins)))
        _tidy(world, pile)

    def _takers(self, world: World[Any, Any]) -> list[Character]:
        party = (each for each in world.characters.values() if each.is_pc)
        in_sight = [each for each in party if not each.hidden or each.id == self.actor]
        if not (takers := [world.characters[key] for key in self.among] or in_sight):
            raise RuleError(msg("No player’s character is here to get a share."), "among")
        return sorted(takers, key=lambda each: each.name)
