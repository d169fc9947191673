"""What one server holds: the open campaign, who may come in, and from where."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from os import PathLike
from pathlib import Path
from secrets import compare_digest
from threading import RLock

from slagbord import campaigns, catalog
from slagbord.campaign import files
from slagbord.campaign.adventure.bundle import Adventure
from slagbord.campaign.seats import tokens as seats
from slagbord.campaign.seats.snapshot import Snapshot, snapshot_at_hand, snapshot_of
from slagbord.campaign.seats.views import TableView, view_made
from slagbord.campaign.service import Campaign
from slagbord.campaign.storage import copies
from slagbord.campaign.storage.phones import Phone
from slagbord.campaign.visibility.sight import ANY_PLAYER
from slagbord.errors import RuleError, StorageError
from slagbord.house_rules import HouseRules
from slagbord.messages import Message, msg
from slagbord.web import network
from slagbord.web.home import Home, Recent
from slagbord.web.opening import Opening
from slagbord.web.safekeeping import Keeper

__all__ = ["Recent", "ServerState", "Visitor"]


@dataclass(frozen=True)
class Visitor:
    """`player` is the id of the seat's character, or None for the game master."""

    server_state: "ServerState"
    campaign: Campaign
    player: str | None


class ServerState:
    def __init__(self, home: Path | None = None, house_rules: HouseRules | None = None) -> None:
        self.house_rules = house_rules
        """For the roller, the lab, and new campaigns of the games that it has a section for."""
        self.campaign: Campaign | None = None
        self.keeper: Keeper | None = None
        self.opening: Opening
        """That of the latest campaign. Only its seats ask for it."""
        self.notice: Message | None = None
        """Why the last campaign was closed, if its file was lost."""
        self.port = 8420
        self.addresses: list[str] = []
        """Those on the local network that are listened on. The players' codes lead to the first."""
        self.listeners: network.Listeners | None = None
        self.after_write: Callable[[], object] = lambda: None
        """The thread that has written to the open campaign calls it."""
        self._home = Home(home)
        self._seats: dict[str, str] = {}
        self._watchers: frozenset[str] = frozenset()
        self._phones: dict[str, Phone] = {}
        self._revoked: set[str] = set()
        self._lock = RLock()

    @cached_property
    def key(self) -> str:
        """The game master's token."""
        return self._home.key()

    @property
    def link(self) -> str:
        """The game master's."""
        return self._link(network.LOOPBACK, self.key)

    @property
    def inviting(self) -> bool:
        return bool(self.addresses)

    def is_key(self, token: str) -> bool:
        return bool(token) and token.isascii() and compare_digest(token, self.key)

    def has_seen(self, token: str) -> bool:
        """Whether it was a seat's when the file was last read. This never waits, and grants nothing."""
        building = token in self._phones and self._phones[token].state == "building"
        return token in self._seats or token in self._watchers or building or self.is_key(token)

    def visitor(self, token: str) -> Visitor | None:
        """None for a stranger, and for anyone while no campaign is open."""
        self._close_if_lost()
        if (campaign := self.campaign) is None or token in self._revoked:
            return None
        if self.is_key(token):
            return Visitor(self, campaign, None)
        self._seats = held = snapshot_of(campaign).seats
        return Visitor(self, campaign, held[token]) if token in held else None

    def watched_by(self, token: str) -> Campaign | None:
        """Give the open campaign, if this token is that of its shared screen."""
        if (campaign := self.campaign) is None or token in self._revoked:
            return None
        self._watchers = snapshot_of(campaign).watchers
        return campaign if token in self._watchers else None

    def opened_by(self, code: str) -> Campaign | None:
        """Give the open campaign, if this is its table's code."""
        if (campaign := self.campaign) is None or code in self._revoked:
            return None
        return campaign if snapshot_of(campaign).links.get(code) == seats.THE_TABLE else None

    def phone(self, token: str) -> Phone | None:
        """Give the phone with this token, if it has asked for a seat in the open campaign."""
        if (campaign := self.campaign) is None or token in self._revoked:
            return None
        self._phones = known = snapshot_of(campaign).phones
        return known.get(token)

    def visitor_at_hand(self, token: str) -> Visitor | None:
        """Like `visitor`, but also None if finding out would take reading or waiting."""
        if (campaign := self.campaign) is None or token in self._revoked:
            return None
        if self.is_key(token):
            return Visitor(self, campaign, None)
        snapshot = snapshot_at_hand(campaign)
        player = snapshot.seats.get(token) if snapshot else None
        return Visitor(self, campaign, player) if player else None

    def view_at_hand(self, token: str) -> tuple[Snapshot, TableView] | None:
        """Like `snapshot_and_view` for a seat, but None if that would take reading or waiting."""
        snapshot = snapshot_at_hand(campaign) if (campaign := self.campaign) else None
        if snapshot is None or token in self._revoked or not (token in snapshot.seats or self.is_key(token)):
            return None
        view = view_made(snapshot, snapshot.seats.get(token))
        return None if view is None else (snapshot, view)

    def open(self, path: str | PathLike[str]) -> Campaign:
        """Open a campaign. Of an automatic backup a copy is opened, since the backup may be pruned."""
        if copies.is_automatic(Path(path).absolute()):
            return self.open_copy(Path(path))
        return self._take(campaigns.open_campaign(path))

    def open_copy(self, backup: Path) -> Campaign:
        """Open a backup as a new campaign among the others, and leave the backup as it is."""
        copies.copy_for_play(backup, path := self._restored_path(backup))
        return self.open(path)

    def restore(self, export: Path) -> Campaign:
        """Open an export as a new campaign among the others."""
        return self._take(campaigns.restore_campaign(export, self._restored_path(export)))

    def _restored_path(self, source: Path) -> Path:
        return copies.unused_copy(self._home.made_campaigns(), source, "restored")

    def create(self, game_id: str, name: str | None = None, demo: bool = False) -> Campaign:
        game = catalog.game(game_id)
        name = (name or "").strip() or (None if demo else game.name)
        path = self._home.unused_path(name or game.tabletop.demo().name)
        house = self._house_rules_for(game.id)
        return self._take(
            campaigns.create_campaign(path, game.id, name=name, demo=demo, house_rules=house), is_new=True
        )

    def create_from(self, adventure: Adventure) -> Campaign:
        """Make a campaign that has an adventure, and no party yet."""
        path, house = self._home.unused_path(adventure.name), self._house_rules_for(adventure.game)
        game, text = catalog.game(adventure.game), house.text if house else ""
        return self._take(
            files.create(path, game, adventure.name, house_rules=text, adventure=adventure), is_new=True
        )

    def _house_rules_for(self, game_id: str) -> HouseRules | None:
        return self.house_rules if self.house_rules and game_id in self.house_rules.games else None

    def recent(self) -> list[Recent]:
        return self._home.recent()

    @property
    def home(self) -> Home:
        return self._home

    def close(self) -> None:
        """Back the campaign up and close it. It stays open if its file is lost and cannot be rescued."""
        with self._lock:
            if self.keeper is not None:
                self.notice = self.keeper.rescue(thorough=True)
                if self.notice is None:
                    self.keeper.back_up()
            campaign, self.campaign, self.keeper, self._seats = self.campaign, None, None, {}
        if campaign is not None:
            campaign.close()

    def look_after(self) -> None:
        """Notice a lost file, and back up when it is time. The server calls this every second."""
        self._close_if_lost()
        with self._lock:
            if self.keeper is not None:
                self.keeper.back_up_if_due()

    def _close_if_lost(self) -> None:
        if (campaign := self.campaign) is not None and campaign.database.loss():
            with self._lock, suppress(StorageError):
                if self.campaign is campaign:
                    self.close()

    def why_closed(self) -> RuleError:
        return RuleError(self.notice or msg("No campaign is open. Open or create one first."))

    def invite(self) -> None:
        """Listen on the local network too. Call it again to take in a network that was joined since."""
        with self._lock:
            present = self._present_addresses()
            if not present:
                raise network.no_network()
            if set(present) != set(self.addresses):
                self.stop_inviting()
                self.addresses = self.listeners.open(present) if self.listeners else present
            self._remember_inviting()

    def choose_address(self, address: str) -> None:
        """Make the players' codes lead to this address, now and whenever the computer has it."""
        with self._lock:
            if address not in self.addresses:
                raise RuleError(msg("The table is no longer open on that network. Look for networks again."))
            self.addresses = sorted(self.addresses, key=lambda each: each != address)
            self._home.remember_address(address)

    def stop_inviting(self) -> None:
        with self._lock:
            was_inviting, self.addresses = self.inviting, []
            if was_inviting and self.listeners:
                self.listeners.close()
            self._remember_inviting()

    def resume_inviting(self) -> None:
        """Let the phones back in after a restart, but only on addresses that they were invited to."""
        with self._lock:
            if self.inviting or self.campaign is None or self.listeners is None:
                return
            if earlier := self._home.invited_to(self.campaign.path.resolve()):
                with suppress(RuleError):
                    self.addresses = self.listeners.open(
                        [each for each in self._present_addresses() if each in earlier]
                    )

    def _present_addresses(self) -> list[str]:
        chosen = self._home.chosen_address()
        return sorted(network.local_addresses(), key=lambda each: each != chosen)

    def _remember_inviting(self) -> None:
        if self.campaign is not None:
            self._home.remember_inviting(self.campaign.path.resolve(), self.addresses)

    def links(self) -> dict[str, list[str]]:
        """Give each player character's links, by id. Until players are invited they work only here."""
        tokens = seats.seat_everyone(self._opened(), self._revoked)
        self._seats = snapshot_of(self._opened()).seats
        addresses = self.addresses or [network.LOOPBACK]
        return {who: [self._link(address, token) for address in addresses] for who, token in tokens.items()}

    def screen_link(self) -> str:
        """Give the link of the shared screen, which can only watch."""
        return self._shared_link(ANY_PLAYER)

    def table_link(self) -> str:
        """Give the link by which any phone can ask for a seat."""
        return self._shared_link(seats.THE_TABLE)

    def _shared_link(self, holder: str) -> str:
        token = seats.shared_token(self._opened(), holder, self._revoked)
        return self._link(self.addresses[0] if self.addresses else network.LOOPBACK, token)

    def revoke(self, character_id: str) -> None:
        """Stop a character's link from working, at once and also in backups. `links` gives a new one."""
        with self._lock:
            self._revoked |= seats.revoke(self._opened(), character_id)
            self._home.remember_revoked(self._revoked)

    def _opened(self) -> Campaign:
        if self.campaign is None:
            raise self.why_closed()
        return self.campaign

    def _take(self, campaign: Campaign, is_new: bool = False) -> Campaign:
        try:
            snapshot = snapshot_of(campaign)
            keeper = Keeper(campaign, snapshot.name, self._home)
            opening = Opening(campaign, is_new=is_new)
            campaign.database.after_write = lambda: self.after_write()
            self.close()
        except BaseException:
            campaign.close()
            raise
        with self._lock:
            self.close()  # Another may have been opened meanwhile.
            self.keeper, self.notice, self.opening = keeper, None, opening
            self._revoked |= self._home.revoked()
            self.campaign, self._seats, self._watchers = campaign, snapshot.seats, snapshot.watchers
            self._phones = snapshot.phones
            self._home.remember(Recent(campaign.path.resolve(), snapshot.name, campaign.game.id))
            if self.inviting:
                self._remember_inviting()
            self.resume_inviting()
        return campaign

    def _link(self, address: str, token: str) -> str:
        return f"http://{address}:{self.port}/join/{token}"
