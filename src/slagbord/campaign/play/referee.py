"""Starts commands and takes up open rolls. Every method runs inside a transaction of the caller's."""

from collections.abc import Callable, Mapping, Sequence
from datetime import datetime
from random import Random
from typing import Any

from slagbord.campaign.commands.common import commands_of
from slagbord.campaign.play import guidance, undo
from slagbord.campaign.play.attempts import AnyCommand, Attempt, attempt, attempt_together, not_begun
from slagbord.campaign.play.recording import REVEAL, Recorder
from slagbord.campaign.play.review import Reviewer, command_of
from slagbord.campaign.play.worlds import load_world
from slagbord.campaign.storage.records import HELD, INVITATION, UNKNOWN, Course, Entry, OpenRoll, Step
from slagbord.campaign.storage.store import Store
from slagbord.campaign.visibility.sight import Sight
from slagbord.core.actions.questions import Decision, Option, Progress
from slagbord.core.game import Game
from slagbord.core.state.unknowns import BLANK, Unknown
from slagbord.core.state.world import World
from slagbord.dice.live import Given
from slagbord.errors import AccessError, InputError, SlagbordError
from slagbord.messages import msg

OWN_DICE = "own-dice"


class Referee:
    """A roll is played at the table if its progress has `seated`. Then nothing is rolled against a blank."""

    def __init__(self, game: Game[Any], store: Store, now: Callable[[], datetime]) -> None:
        self._game, self._store = game, store
        self.recorder = Recorder(store, now)
        self.reviewer = Reviewer(game, store, self.recorder)
        self._spare: World[Any, Any] | None = None
        """The last action's working copy. The next takes over the documents that it left alone."""

    def admitted(self, command: AnyCommand, world: World[Any, Any], player: str | None) -> AnyCommand:
        """Check that this seat may give the command, and turn its names into ids."""
        # House rules may have given the action more fields.
        listed = commands_of(self._game, world.rules).get(command.id, object)
        if command.public and not issubclass(listed, type(command)):
            raise InputError(msg("That is not an action of a campaign in {game}.", game=self._game.name))
        checked = command.checked_in(world, player=player)
        if player is not None:
            guidance.without_own_difficulty(checked, world).admit_player(player)
        return checked

    def start(
        self, command: AnyCommand, course: Course, random: Random, rulings: Mapping[str, str] | None = None
    ) -> Step:
        spare, self._spare, player = self._spare, None, course.player
        world = load_world(self._game, self._store, rulings, player=player, sharing=spare)
        sight = Sight.of(world, player)
        with sight.refusals():
            checked = self.admitted(command, world, player)
            if checked.changes_tables:
                undo.refuse_open_rolls(self._store)
            if course.progress.seated is not None and (roll := self._open_already(checked, sight)):
                if roll.asks(INVITATION):
                    settings = {key: value for key, value in checked.given().items() if key not in roll.input}
                    choice = OWN_DICE if course.progress.physical and roll.hides != "blind" else None
                    return self.answer(roll, choice, [], random, player, settings, course.settled)
                if not guidance.changes_mind(roll, checked, player):
                    return roll
                course = course.model_copy(update=roll.model_dump(include={"number", "step", "key", "token"}))
            return self._begin(checked, world, course, random, player)

    def start_together(self, commands: Sequence[AnyCommand], random: Random) -> Step:
        """Play the game master's command for several characters, as one entry and so one undo."""
        spare, self._spare = self._spare, None
        world = load_world(self._game, self._store, sharing=spare)
        admitted = [self.admitted(each, world, None) for each in commands]
        played = attempt_together(admitted, world, random)
        return self._store_and_review(played, Course(progress=played.progress), random)

    def invite(self, command: AnyCommand, settled: Sequence[str] | None = None, token: str = "") -> OpenRoll:
        """Ask a player for a roll. With `settled` it is asked at the table, and must lack nothing."""
        world = load_world(self._game, self._store)
        command = self.admitted(command, world, None)
        actor, waiting = (
            world.characters.get(command.actor_id or ""),
            not_begun(command, world, Progress(ask=True)),
        )
        if actor is None or not actor.is_pc:
            raise InputError(msg("Only a player's character can be asked to roll. Choose one."), "actor")
        options = [Option(key="roll", label=msg("Roll"))]
        if waiting.secrecy != "blind":
            options.append(Option(key=OWN_DICE, label=msg("Use my own dice")))
        prompt = msg("The game master asks you to roll.")
        # What the game master has set stands, and stays out of sight.
        free = (command.player_fields or frozenset()) - command.model_fields_set
        roll = waiting.open_roll(
            Course(progress=waiting.progress, invited=True, holds_back=settled is not None, token=token),
            Decision(id=INVITATION, prompt=prompt, options=(*options,)),
            settable=tuple(field for field in type(command).model_fields if field in free),
            settled=self._settled_by_asking(command, world, settled),
            possible=self._is_possible(command),
        )
        if waiting.secrecy == "secret" or Sight.of(world, actor.id).is_covered(roll):
            raise InputError(msg("The player would learn of a secret. Make the roll yourself."), "hide")
        return self.recorder.keep(roll)

    def invited_command(
        self, roll: OpenRoll, settings: Mapping[str, Any], world: World[Any, Any], player: str | None
    ) -> AnyCommand:
        """Give what was asked for, with the player's own settings on top."""
        if not roll.asks(INVITATION):
            raise InputError(
                msg("This roll has begun, and its settings stand. Answer its question."), "settings"
            )
        asked = command_of(roll, world)
        command = type(asked)(**{**roll.input, **settings})
        # The game master's settings may name hidden characters. The player's may not.
        type(asked).model_construct(**{field: getattr(command, field) for field in settings}).checked_in(
            world, player=player
        )
        command = command.checked_in(world)
        rest = guidance.without_own_difficulty(command, world).model_fields_set
        for field in sorted(settings.keys() & rest - set(roll.settable) if player else ()):
            raise AccessError(msg("Only the game master can set that."), field)
        return command

    def answer(
        self,
        roll: OpenRoll,
        choice: str | None,
        dice: list[Given],
        random: Random,
        player: str | None,
        settings: Mapping[str, Any] | None = None,
        settled: Sequence[str] | None = None,
    ) -> Step:
        """Go on with an open roll. `settled` is given when an invitation is answered at the table."""
        if "" in roll.progress.dice:
            if isinstance(checked := self.reviewer.checked(roll, random), Entry):
                return checked
            roll = checked
        world = load_world(self._game, self._store, player=player, roll=roll)
        with Sight.of(world, player).refusals():
            command = (
                self.invited_command(roll, settings, world, player) if settings else command_of(roll, world)
            )
            if not (isinstance(question := roll.question, Decision) and roll.asks(INVITATION, UNKNOWN, HELD)):
                progress = roll.progress.after(question, choice, dice)
                return self._finish(command, world, roll.model_copy(update={"progress": progress}), random)
            key = question.option(question.options[0].key if choice is None else choice).key
            if roll.asks(HELD):
                return self._release(command, world, roll, key == REVEAL, random)
            if roll.asks(UNKNOWN):
                return self._tell(command, world, roll, key, random)
            seated = None if settled is None else ()
            progress = Progress(given=tuple(dice), ask=True, physical=key == OWN_DICE, seated=seated)
            course = roll.model_copy(
                update={"progress": progress, "settled": (*roll.settled, *(settled or ()))}
            )
            return self._begin(command, world, course, random, player)

    def _open_already(self, command: AnyCommand, sight: Sight) -> OpenRoll | None:
        for roll in self._store.open_rolls():
            same = (roll.command, roll.actor) == (command.id, command.actor_id) and not roll.asks(HELD)
            if (
                same
                and sight.knows_of(roll)
                and (roll.has_begun or not roll.invited or guidance.is_same_action(roll, command))
            ):
                return roll
        return None

    def _begin(
        self, command: AnyCommand, world: World[Any, Any], course: Course, random: Random, player: str | None
    ) -> Step:
        """Play a command from its first die, unless someone at the table must first say more."""
        command = guidance.with_standing_difficulty(command, world)
        if course.progress.seated is None:
            return self._finish(command, world, course, random)
        unknowns = guidance.still_unknown(command, world, course.settled)
        guidance.demand_own(unknowns, player)
        if unknowns and player is not None:
            return self._ask_master(command, world, course, unknowns)
        unseen = command.secrecy(world) in ("blind", "secret")
        seated = tuple(each for each in self._store.seated() if not unseen and each != command.actor_id)
        progress = course.progress.model_copy(update={"seated": seated})
        return self._finish(command, world, course.model_copy(update={"progress": progress}), random)

    def _ask_master(
        self, command: AnyCommand, world: World[Any, Any], course: Course, unknowns: list[Unknown]
    ) -> OpenRoll:
        question, field, allowed = guidance.question_for_master(unknowns)
        waiting = not_begun(command, world, course.progress.model_copy(update={"asked": field}))
        roll = waiting.open_roll(course, question, settled=(*course.settled, *allowed))
        # The game master is not troubled with what the rules forbid anyway.
        attempt(
            command, load_world(self._game, self._store, player=command.actor_id), Progress(ask=True), None
        )
        return self.recorder.keep(roll)

    def _tell(
        self, command: AnyCommand, world: World[Any, Any], roll: OpenRoll, key: str, random: Random
    ) -> Step:
        """Take the game master's answer to what was unknown."""
        if (field := roll.progress.asked) and key != BLANK:
            command = guidance.filled_in(command, world, {field: key})
        roll = roll.model_copy(update={"settled": (*roll.settled, field)})
        if rest := [each for each in guidance.still_unknown(command, world, roll.settled) if each.field]:
            return self._ask_master(command, world, roll, rest)
        return self._begin(command, world, roll, random, None)

    def _release(
        self, command: AnyCommand, world: World[Any, Any], roll: OpenRoll, reveal: bool, random: Random
    ) -> Step:
        played = attempt(command, world, roll.progress, random, revealed=reveal)
        title = msg("Revealed: {action}", action=played.report.title) if reveal else played.report.title
        report = played.report.model_copy(update={"title": title})
        return self._store_and_review(
            played._replace(report=report, secrecy="difficulty" if reveal else "secret"), roll, random
        )

    def _finish(self, command: AnyCommand, world: World[Any, Any], course: Course, random: Random) -> Step:
        return self._store_and_review(attempt(command, world, course.progress, random), course, random)

    def _store_and_review(self, played: Attempt, course: Course, random: Random) -> Step:
        step = self.recorder.record(played, course)
        if isinstance(step, Entry):
            self.reviewer.review(step.changes, random)
            # A blind roll may have changed its copy without storing it.
            if played.secrecy != "blind":
                played.world.discard(step.changes)
                self._spare = played.world
        return step

    def _settled_by_asking(
        self, command: AnyCommand, world: World[Any, Any], settled: Sequence[str] | None
    ) -> tuple[str, ...]:
        """Demand what only the game master can tell. To ask for a roll is to allow it."""
        if settled is None:
            return ()
        unknowns = guidance.still_unknown(guidance.with_standing_difficulty(command, world), world, settled)
        guidance.demand_own([each for each in unknowns if each.teller == "game-master"], None)
        return (*settled, *(guidance.consent_key(each) for each in unknowns if each.field is None))

    def _is_possible(self, command: AnyCommand) -> bool:
        try:
            attempt(command, load_world(self._game, self._store), Progress(ask=True), None)
        except SlagbordError:
            return False
        return True
