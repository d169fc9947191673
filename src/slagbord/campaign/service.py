"""The one way into a campaign. Each call is one transaction: it happens whole, or not at all."""

from collections.abc import Callable, Iterable, Mapping
from datetime import UTC, datetime
from itertools import islice
from pathlib import Path
from random import Random
from typing import Any, Self, TypeAlias

from slagbord.campaign.database import Database
from slagbord.campaign.everyday import EVERYDAY
from slagbord.campaign.records import Entry, OpenRoll
from slagbord.campaign.store import Store
from slagbord.campaign.undo import rewound
from slagbord.campaign.veil import names_any, veiled
from slagbord.core.commands import Command
from slagbord.core.documents import Settings
from slagbord.core.game import Game
from slagbord.core.model import validated
from slagbord.core.odds import Odds
from slagbord.core.questions import Decision, Progress
from slagbord.core.report import Report
from slagbord.core.rules import Rules
from slagbord.core.run import Pending, Run
from slagbord.core.world import World
from slagbord.dice.live import Given
from slagbord.errors import AccessError, InputError, LimitError, RuleError, unknown
from slagbord.messages import msg

Step: TypeAlias = Entry | OpenRoll
AnyCommand: TypeAlias = Command[Any, Any]

MAX_OPEN_ROLLS = 200


def commands_of(game: Game[Any], rules: Rules[Any]) -> dict[str, type[AnyCommand]]:
    return {**game.tabletop.commands(rules), **EVERYDAY}


class Campaign:
    """`player` is the id of the character whose player calls; None is the game master.

    A call that repeats an earlier `request` id does nothing, and returns where that action stands.
    """

    def __init__(self, database: Database, game: Game[Any]) -> None:
        self.database = database
        self.game = game
        self.random = Random()
        self.now: Callable[[], datetime] = lambda: datetime.now(UTC)
        self._store = Store(database)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.database.close()

    @property
    def path(self) -> Path:
        return self.database.path

    def world(self) -> World[Any, Any]:
        """A copy of the present state. Changing it changes nothing in the campaign."""
        with self.database.transaction(write=False):
            return self._world()

    def commands(self) -> dict[str, type[AnyCommand]]:
        return commands_of(self.game, self.world().rules)

    def log(self, limit: int | None = 20, before: int | None = None) -> list[Entry]:
        """The newest entries, oldest first."""
        with self.database.transaction(write=False):
            return list(islice(self._store.entries(before), limit))[::-1]

    def open_rolls(self) -> list[OpenRoll]:
        with self.database.transaction(write=False):
            return self._store.open_rolls()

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
        """Play a command. With `ask` it pauses for choices, and with `physical` for dice that were not given."""

        def start() -> Step:
            world = self._world(rulings)
            checked = self._admitted(command, world, player)
            progress = Progress(given=tuple(dice), ask=ask, physical=physical)
            return self._attempt(checked, world, progress, seed, player, None)

        return self._once(player, request, start)

    def odds(
        self, command: AnyCommand, *, rulings: Mapping[str, str] | None = None, player: str | None = None
    ) -> Odds:
        with self.database.transaction(write=False):
            world = self._world(rulings)
        checked = self._admitted(command, world, player)
        if player and checked.secrecy(world) != "open":
            raise AccessError(msg("The odds rest on numbers that only the game master knows."))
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
            if player and roll.question.decider != "actor":
                raise AccessError(msg("This is the game master's to answer."))
            world = self._world(roll.rulings, apart_from=number)
            command = commands_of(self.game, world.rules)[roll.command](**roll.input).checked_in(world)
            return self._attempt(command, world, _answered(roll, choice, list(dice)), seed, roll.player, roll)

        return self._once(player, request, resume)

    def cancel(self, number: int, *, request: str | None = None) -> Entry:
        """Drop an open roll. Its dice stay in the log, so that nothing is rolled again in silence."""

        def drop() -> Entry:
            roll = self._open_roll(number, None)
            title = msg("Cancelled: {action}", action=roll.report.title)
            about = roll.model_dump(include={"actor", "command", "input", "secrecy"})
            report = roll.report.model_copy(update={"title": title})
            entry = self._store.append(Entry(kind="cancel", time=self._time(), report=report, **about))
            self._store.close_roll(number, entry)
            return entry

        return self._only_entry(self._once(None, request, drop))

    def undo(self, number: int | None = None, *, request: str | None = None) -> Entry:
        """Take back the latest action that still stands, or an older one whose fields are unchanged."""

        def take_back() -> Entry:
            entry = self._store.next_to_undo() if number is None else self._store.entry(number)
            if entry is None and number is None:
                raise RuleError(msg("There is nothing left to undo."))
            if entry is None or entry.kind != "action" or entry.undone:
                raise RuleError(
                    msg("Entry {number} is not an action that stands. See the log.", number=number or 0)
                )
            return self._rewind(entry, forward=False)

        return self._only_entry(self._once(None, request, take_back))

    def redo(self, *, request: str | None = None) -> Entry:
        def make_again() -> Entry:
            if (entry := self._store.next_to_redo()) is None:
                raise RuleError(msg("There is nothing to redo. Only what was just undone can be redone."))
            return self._rewind(entry, forward=True)

        return self._only_entry(self._once(None, request, make_again))

    def _once(self, player: str | None, request: str | None, act: Callable[[], Step]) -> Step:
        with self.database.transaction():
            if request is None:
                return act()
            key = f"{player or ''}:{request}"
            if (earlier := self._store.answer_to(key)) is not None:
                return earlier
            self._store.note_request(key, step := act())
            return step

    @staticmethod
    def _only_entry(step: Step) -> Entry:
        if not isinstance(step, Entry):
            raise InputError(msg("That request id was used for another action. Send a new one."), "request")
        return step

    def _world(
        self, rulings: Mapping[str, str] | None = None, apart_from: int | None = None
    ) -> World[Any, Any]:
        documents = self._store.documents()
        settings = validated(Settings, documents.get(Settings.key, {}))
        rules = Rules(self.game.rules().tables, settings.rulings).with_rulings(rulings or {})
        waiting = {
            roll.actor for roll in self._store.open_rolls() if roll.actor and roll.number != apart_from
        }
        return World(rules, self.game.tabletop, documents, frozenset(waiting))

    def _admitted(self, command: AnyCommand, world: World[Any, Any], player: str | None) -> AnyCommand:
        if commands_of(self.game, world.rules).get(command.id) is not type(command):
            raise InputError(msg("That is not an action of a campaign in {game}.", game=self.game.name))
        checked = command.checked_in(world, as_player=player is not None)
        if player is not None:
            checked.admit_player(player)
        return checked

    def _open_roll(self, number: int, player: str | None) -> OpenRoll:
        rolls = {
            roll.number: roll
            for roll in self._store.open_rolls()
            if player is None or (roll.actor == player and roll.secrecy != "secret")
        }
        if number not in rolls:
            raise unknown(msg("Open roll"), str(number), map(str, rolls), "roll")
        return rolls[number]

    def _attempt(
        self,
        command: AnyCommand,
        world: World[Any, Any],
        progress: Progress,
        seed: int | None,
        player: str | None,
        earlier: OpenRoll | None,
    ) -> Step:
        def hidden_names() -> set[str]:
            return {each.name for each in world.characters.values() if each.hidden}

        def play(run: Run) -> None:
            if command.override:
                run.say("note", msg("The game master overrides: {note}", note=command.override))
            command.play(world, run)

        actor, hidden = world.characters.get(command.actor_id or ""), hidden_names()
        random = self.random if seed is None else Random(seed)
        run = Run(command.headline(world), progress, random, command.secrecy(world))
        result = run.attempt(play, world.rules)
        hidden |= hidden_names()
        about: dict[str, Any] = {
            "player": player,
            "actor": command.actor_id,
            "command": command.id,
            "input": command.given(),
            "secrecy": "secret" if names_any(run.title, hidden) else run.secrecy,
            "report": veiled(result.report, hidden, by_npc=actor is not None and not actor.is_pc),
        }
        if isinstance(result, Pending):
            return self._keep_open(result, about, world, earlier)
        changes = world.changes()
        self._store.write(changes)
        entry = self._store.append(Entry(time=self._time(), changes=changes, **about))
        if earlier:
            self._store.close_roll(earlier.number, entry)
        return entry

    def _keep_open(
        self, pending: Pending, about: dict[str, Any], world: World[Any, Any], earlier: OpenRoll | None
    ) -> OpenRoll:
        if earlier is None and len(self._store.open_rolls()) >= MAX_OPEN_ROLLS:
            raise LimitError(
                msg("At most {limit} rolls can be open. Finish or cancel some.", limit=MAX_OPEN_ROLLS)
            )
        roll = OpenRoll(
            number=earlier.number if earlier else 0,
            step=earlier.step + 1 if earlier else 0,
            rulings=dict(world.rules.chosen),
            progress=pending.progress,
            question=pending.question,
            **about,
        )
        return self._store.keep_open(roll)

    def _rewind(self, entry: Entry, *, forward: bool) -> Entry:
        self._store.write(rewound(self._store.documents(), entry.changes, forward=forward))
        action = entry.report.title
        title = msg("Redone: {action}", action=action) if forward else msg("Undone: {action}", action=action)
        # Whoever saw the action sees it taken back, and nobody else.
        return self._store.append(
            Entry(
                kind="redo" if forward else "undo",
                target=entry.number,
                time=self._time(),
                command=entry.command,
                secrecy=entry.secrecy,
                report=Report(title=title),
            )
        )

    def _time(self) -> str:
        return self.now().isoformat(timespec="seconds")


def _answered(roll: OpenRoll, choice: str | None, dice: list[Given]) -> Progress:
    question = roll.question
    if isinstance(question, Decision):
        progress = roll.progress.answered(question.option(choice or question.options[0].key).key)
        return progress.model_copy(update={"given": (*progress.given, *dice)})
    if choice is not None:
        raise InputError(msg("This roll waits for dice, not for a choice. Give the faces."), "choice")
    return roll.progress.with_dice(dice)
