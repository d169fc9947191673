"""The one way into a campaign. Each call is one transaction: it happens whole, or not at all."""

import json
from collections.abc import Callable, Iterable, Mapping
from datetime import UTC, datetime
from functools import partial
from itertools import islice
from os import PathLike
from pathlib import Path
from random import Random
from typing import Any, Self, TypeVar, overload

from slagbord.campaign.commands.common import commands_of
from slagbord.campaign.commands.house_rules import SetHouseRules, stored_rules
from slagbord.campaign.commands.settings import SetRuling
from slagbord.campaign.exchange import exports, restoring, sheets
from slagbord.campaign.exchange.sheets import exporting, importing
from slagbord.campaign.overview import Overview
from slagbord.campaign.play import undo
from slagbord.campaign.play.attempts import AnyCommand
from slagbord.campaign.play.guidance import with_standing_difficulty
from slagbord.campaign.play.referee import Referee
from slagbord.campaign.play.undo import Check
from slagbord.campaign.play.worlds import load_world
from slagbord.campaign.storage.database import Database
from slagbord.campaign.storage.differences import differences
from slagbord.campaign.storage.failures import as_damage
from slagbord.campaign.storage.records import Course, Entry, OpenRoll, Step
from slagbord.campaign.storage.store import Store
from slagbord.core.actions.odds import Odds
from slagbord.core.actions.questions import Progress
from slagbord.core.game import Game
from slagbord.core.rules.rulings import Rules
from slagbord.core.state.documents import Character
from slagbord.core.state.world import Body, Change, World
from slagbord.dice.live import Given
from slagbord.errors import AccessError, InputError, RuleError, unknown
from slagbord.messages import msg

Sheet = TypeVar("Sheet", bound=Character)


class Campaign:
    """`player` is the id of the character whose player calls; None is the game master.

    A call that repeats an earlier `request` id does nothing, and returns where that action stands.
    The members that docs/programming.md does not list serve the pages and the command line, and may change.
    """

    def __init__(self, database: Database, game: Game[Any]) -> None:
        self.database = database
        self.game = game
        self.random = Random()
        self._store = Store(database)
        self.referee = Referee(game, self._store, lambda: datetime.now(UTC))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.database.close()

    @property
    def path(self) -> Path:
        return self.database.path

    @property
    def now(self) -> Callable[[], datetime]:
        """The clock that dates the entries."""
        return self.referee.recorder.now

    @now.setter
    def now(self, clock: Callable[[], datetime]) -> None:
        self.referee.recorder.now = clock

    def world(self, player: str | None = None) -> World[Any, Any]:
        """A copy of the present state. Changing it changes nothing in the campaign."""
        with self.database.transaction(write=False):
            return load_world(self.game, self._store, player=player)

    def read_world(self, earlier: World[Any, Any] | None) -> World[Any, Any]:
        """The present state, never to be changed: it shares what is alike with an `earlier` one from here."""
        with self.database.transaction(write=False):
            return load_world(self.game, self._store, sharing=earlier)

    def show(self, name: str | None = None) -> Overview:
        """The present state, with every character or only the one named."""
        with self.database.transaction(write=False):
            world = load_world(self.game, self._store)
            only = None if name is None else world.find(name).id
            return Overview(self.game.id, world, self._store.open_rolls(), only)

    @overload
    def character(self, name: str) -> Character: ...

    @overload
    def character(self, name: str, sheet: type[Sheet]) -> Sheet: ...

    def character(self, name: str, sheet: type[Character] = Character) -> Character:
        """A copy, by name or id. `sheet` is the game's class of character, for a type checker's sake."""
        found = self.world().find(name)
        if not isinstance(found, sheet):
            raise unknown(msg("Character"), sheet.__name__, [type(found).__name__], "sheet")
        return found

    def rules(self) -> Rules[Any]:
        """With the campaign's house rules and rulings."""
        with self.database.transaction(write=False):
            return stored_rules(self.game, self._store.shared_documents())

    def commands(self) -> dict[str, type[AnyCommand]]:
        return commands_of(self.game, self.rules())

    def command(self, name: str) -> Callable[..., AnyCommand]:
        """The class of the command with this id, also of one that the house rules define."""
        if name not in (kinds := self.commands()):
            raise unknown(msg("Command"), name, kinds, "command")
        return kinds[name]

    def log(self, limit: int | None = 20, before: int | None = None) -> list[Entry]:
        """The newest entries, oldest first."""
        with self.database.transaction(write=False):
            told = (entry for entry in self._store.entries(before) if entry.kind != "notes")
            return list(islice(told, limit))[::-1]

    def open_rolls(self) -> list[OpenRoll]:
        with self.database.transaction(write=False):
            return self._store.open_rolls()

    @overload
    def do(
        self,
        command: AnyCommand,
        *,
        dice: Iterable[Given] = (),
        seed: int | None = None,
        rulings: Mapping[str, str] | None = None,
        player: str | None = None,
    ) -> Entry: ...

    @overload
    def do(
        self,
        command: AnyCommand,
        *,
        dice: Iterable[Given] = (),
        seed: int | None = None,
        ask: bool = False,
        physical: bool = False,
        rulings: Mapping[str, str] | None = None,
        player: str | None = None,
        request: str | None = None,
    ) -> Step: ...

    def do(
        self,
        command: AnyCommand,
        *,
        dice: Iterable[Given] = (),
        seed: int | None = None,
        ask: bool = False,
        physical: bool = False,
        rulings: Mapping[str, str] | None = None,
        player: str | None = None,
        request: str | None = None,
    ) -> Step:
        """Play a command. With `ask` it pauses for choices, and with `physical` for dice not given."""
        course = Course(player=player, progress=Progress(given=tuple(dice), ask=ask, physical=physical))
        return self.once(
            player, request, lambda: self.referee.start(command, course, self._random(seed), rulings)
        )

    def odds(self, command: AnyCommand, *, rulings: Mapping[str, str] | None = None) -> Odds:
        with self.database.transaction(write=False):
            world = load_world(self.game, self._store, rulings)
        checked = with_standing_difficulty(self.referee.admitted(command, world, None), world)
        title = checked.headline(world)
        lines, measures = checked.preview(world)
        return Odds(title, tuple(lines), tuple(measures), world.rules.used)

    def answer(
        self,
        number: int,
        *,
        choice: str | None = None,
        dice: Iterable[Given] = (),
        seed: int | None = None,
        step: int | None = None,
        player: str | None = None,
        request: str | None = None,
    ) -> Step:
        """Go on with an open roll. Without a choice the default is taken; without dice they are rolled."""

        def resume() -> Step:
            roll = self._open_roll(number, player)
            if step is not None and step != roll.step:
                raise RuleError(msg("That question has already been answered."))
            if player not in (None, roll.waits_for):
                raise AccessError(msg("This is the game master's to answer."))
            return self.referee.answer(roll, choice or None, list(dice), self._random(seed), player)

        return self.once(player, request, resume)

    def cancel(self, number: int, *, request: str | None = None) -> Entry:
        """Drop an open roll. Its dice stay in the log, so that nothing is rolled again in silence."""
        return self._only_entry(
            self.once(None, request, lambda: self.referee.recorder.cancel(self._open_roll(number, None)))
        )

    def undo(self, number: int | None = None, *, request: str | None = None) -> Entry:
        """Take back the latest action that still stands, or an older one whose fields are unchanged."""
        return self._rewound(request, partial(undo.undo, self._store, number))

    def redo(self, *, request: str | None = None) -> Entry:
        return self._rewound(request, partial(undo.redo, self._store))

    def import_sheets(
        self,
        *files: str | PathLike[str] | sheets.SheetFile,
        replace: bool = False,
        keep_state: bool = False,
        encoding: str | None = None,
        request: str | None = None,
    ) -> Entry:
        """Import all of them or none. With `replace`, a sheet takes the place of the character with its name.

        `keep_state` replaces too, but keeps wounds, wear, coins, notes and the like as play left them.
        """
        read = importing.read(files, self.game, encoding, rules=self.world().rules)

        def act() -> Step:
            return self.do(importing.preview(read, self.game, self.world(), replace, keep_state).command)

        return self._only_entry(self.once(None, request, act))

    def preview_import(
        self,
        *files: str | PathLike[str] | sheets.SheetFile,
        replace: bool = False,
        keep_state: bool = False,
        encoding: str | None = None,
    ) -> importing.ImportPreview:
        """What `import_sheets` would do, or the error that it would raise."""
        read = importing.read(files, self.game, encoding, rules=self.world().rules)
        return importing.preview(read, self.game, self.world(), replace, keep_state)

    def export_sheets(
        self,
        path: str | PathLike[str],
        *,
        only: str = "all",
        names: Iterable[str] = (),
        language: str = "en",
        overwrite: bool = False,
    ) -> None:
        """As the name's ending says: TOML, CSV or xlsx. `only` is `characters`, `monsters` or `gear`."""
        content = exporting.exported(str(Path(path)), self.game, self.world(), only, tuple(names), language)
        exporting.save(Path(path), content, overwrite)

    def set_rulings(self, rulings: Mapping[str, str]) -> list[Entry]:
        """All of them or none, with an entry for each."""
        with self.database.transaction():
            commands = [SetRuling(name=name, option=option) for name, option in rulings.items()]
            return [self._only_entry(self.do(command)) for command in commands]

    def set_house_rules(self, text: str, *, request: str | None = None) -> Entry:
        """Store this TOML in place of the house rules before it. An empty text removes them."""
        return self._only_entry(self.do(SetHouseRules(text=text), request=request))

    def backup(self, path: str | PathLike[str] | None = None) -> Path:
        """Copy the file, by default to a numbered name beside it. Nothing is overwritten."""
        copy = self.database.unused_name("backup") if path is None else Path(path)
        self.database.copy_to(copy)
        return copy

    def export(self, path: str | PathLike[str] | None = None) -> dict[str, Any]:
        """Give everything but the seats as JSON, and write it to a new file too if a path is given."""
        text = "".join(exports.exported(self.database))
        if path is not None:
            exports.write([text], Path(path))
        return dict(json.loads(text))

    def once(self, player: str | None, request: str | None, act: Callable[[], Step]) -> Step:
        """Run `act` in one transaction, unless this seat has sent the `request` before."""
        with self.database.transaction():
            if request is None:
                return act()
            key = f"{player or ''}:{request}"
            if (earlier := self._store.answer_to(key)) is not None:
                return earlier
            self._store.note_request(key, step := act())
            return step

    def _rewound(self, request: str | None, rewind: Callable[[str, Check], Entry]) -> Entry:
        """Undo or redo, and then look over the open rolls."""

        def check(key: str, body: Body) -> None:
            with as_damage():
                restoring.check_document(key, body, self.game)

        def act() -> Entry:
            before, entry = self._store.shared_documents(), rewind(self.referee.recorder.time(), check)
            after = self._store.shared_documents()
            images = {key: Change(before.get(key), after.get(key)) for key in after.differences(before)}
            self.referee.reviewer.review(differences(images), self.random)
            return entry

        return self._only_entry(self.once(None, request, act))

    @staticmethod
    def _only_entry(step: Step) -> Entry:
        if not isinstance(step, Entry):
            raise InputError(msg("That request id was used for another action. Send a new one."), "request")
        return step

    def _open_roll(self, number: int, player: str | None) -> OpenRoll:
        rolls = {
            roll.number: roll
            for roll in self._store.open_rolls()
            if player in (None, roll.waits_for) or (roll.actor == player and roll.hides != "secret")
        }
        if number not in rolls:
            raise unknown(msg("Open roll"), str(number), map(str, rolls), "roll")
        return rolls[number]

    def _random(self, seed: int | None) -> Random:
        return self.random if seed is None else Random(seed)
