"""Gives conditions, and lets them and other effects act and end."""

from collections import Counter
from collections.abc import Iterable
from functools import cached_property

from slagbord.core.actions.run import Run
from slagbord.core.effects import conditions
from slagbord.core.effects.matching import Active, applied
from slagbord.core.effects.model import HOUR as EACH_HOUR
from slagbord.core.effects.model import TURN_START, Duration
from slagbord.core.effects.vocabulary import effects_of_rows
from slagbord.core.state.clock import HOUR
from slagbord.core.state.documents import ConditionTerm
from slagbord.messages import Message
from slagbord.omen.narration.health import EffectActed
from slagbord.omen.sheet.character import DYING, OmenCharacter, OmenWorld, by_name
from slagbord.omen.sheet.effects import bearer_of, in_hand, weapon_words
from slagbord.omen.tabletop.procedures.harm import heal, hurt, tell_conditions
from slagbord.omen.tabletop.state.scene import surroundings

_AWARENESS = ("unaware", "surprised")


def give(
    world: OmenWorld,
    run: Run,
    who: OmenCharacter,
    name: str,
    lasts: Duration | None = None,
    secret: bool = False,
) -> None:
    tell_conditions(world.rules, run, conditions.gain(who, world.rules, name, lasts, secret))


def give_all(world: OmenWorld, run: Run, who: OmenCharacter, effects: Iterable[Active]) -> None:
    """Give the conditions that some effects give."""
    for each in effects:
        if each.effect.gives:
            give(world, run, who, each.effect.gives, each.effect.lasts)


def set_awareness(world: OmenWorld, run: Run, who: OmenCharacter, state: str) -> None:
    """Make it Omedveten, Överraskad or neither, as a result says. A hidden result is kept secret."""
    secret = run.secrecy in ("blind", "secret") and not run.revealed
    others = {conditions.held_as(who, world.rules, key) for key in _AWARENESS if key != state}
    # What the player knows must not change by a result that she has not seen.
    tell_conditions(
        world.rules, run, conditions.end_those(who, lambda term: term.name in others and term.secret)
    )
    for name in () if secret else sorted(filter(None, others)):
        tell_conditions(world.rules, run, conditions.lose(who, world.rules, name))
    if state in _AWARENESS:
        give(world, run, who, state, secret=secret)


class Passing:
    """Lets effects act while time passes, and tells afterwards what each source came to."""

    def __init__(self, world: OmenWorld, run: Run) -> None:
        self._world, self._run = world, run
        self._sums: Counter[tuple[str, Message, bool, bool]] = Counter()

    @cached_property
    def _hours_count(self) -> bool:
        """Whether the rules have any effect on the hour. Most have none, and no sheet need be searched."""
        return any(each.on == EACH_HOUR for each in effects_of_rows(self._world.rules.tables))

    def round(self, who: OmenCharacter) -> None:
        self.begin_turn(who)
        self._end_counted(who)

    def begin_turn(self, who: OmenCharacter) -> int:
        """Count a round off its conditions and let its effects act. Gives the Handlingspoäng they add."""
        effects = effects_on(self._world, who, TURN_START)
        conditions.count_round(who)
        self._apply(who, effects)
        return sum(each.effect.points for each in effects)

    def minutes(self, who: OmenCharacter, minutes: int, clock: int) -> None:
        """Let minutes pass until `clock`. They never reach past the next of `due`."""
        conditions.count_minutes(who, minutes)
        if clock % HOUR == 0 and self._hours_count:
            self._apply(who, effects_on(self._world, who, EACH_HOUR))
        self._end_counted(who)

    def due(self, who: OmenCharacter, clock: int) -> list[int]:
        """Give the minutes until each thing that is due."""
        found = [term.minutes for term in who.condition_terms if term.minutes]
        # A dose is due when it ends, since its effects end with it.
        found += [dose.lasts for dose in who.doses if dose.lasts and not dose.starts_in]
        if self._hours_count and any(
            each.effect.on == EACH_HOUR for each in bearer_of(who, self._world.rules).effects
        ):
            found.append(HOUR - clock % HOUR)
        return found

    def tell(self) -> None:
        for (key, label, secret, heals), amount in self._sums.items():
            if amount:
                self._run.emit(EffectActed(self._world.characters[key].name, label, amount, heals, secret))
        self._sums.clear()

    def _end_counted(self, who: OmenCharacter) -> None:
        if who.condition_terms and (ended := conditions.end_counted(who)):
            self.tell()
            tell_conditions(self._world.rules, self._run, ended)

    def _apply(self, who: OmenCharacter, effects: list[Active]) -> None:
        rules = self._world.rules
        if effects and who.stage(rules) == DYING:
            return
        for label, effect, secret in effects:
            hurt(rules, who, effect.damage)
            self._sums[who.id, label, secret, False] += effect.damage
        for label, effect, secret in effects:
            self._sums[who.id, label, secret, True] += min(effect.healing, who.damage)
            heal(who, effect.healing)
        give_all(self._world, self._run, who, effects)


def effects_on(world: OmenWorld, who: OmenCharacter, moment: str) -> list[Active]:
    """List the effects that act on a character at a moment, such as `hour`."""
    rules = world.rules
    bearer = bearer_of(who, rules)
    if all(each.effect.on != moment for each in bearer.effects):
        return []
    around = {**surroundings(world), "weapon": weapon_words(rules, in_hand(who, rules))}
    return list(applied(bearer, [moment], around))


def rounds_left(who: OmenCharacter, *, secret_too: bool = True) -> int:
    """Count the rounds until its last condition that lasts rounds has ended."""
    terms = (each for each in who.condition_terms if secret_too or not each.secret)
    return max((max(1, each.rounds) for each in terms if each.rounds is not None), default=0)


def end_scene(world: OmenWorld, run: Run) -> None:
    for who in by_name(world):
        tell_conditions(world.rules, run, conditions.end_those(who, lambda term: term.scene))


def end_conditions_of_fight(world: OmenWorld, run: Run, fighters: Iterable[OmenCharacter]) -> None:
    """End Omedveten, Överraskad and what lasts rounds. What harms or heals each turn goes on."""

    def is_over(term: ConditionTerm) -> bool:
        row = conditions.row_of(world.rules, term.name)
        goes_on = term.rounds and any(
            each.damage or each.healing for each in row.effects if each.on == TURN_START
        )
        return row.id in _AWARENESS or (term.rounds is not None and not goes_on)

    for who in fighters:
        tell_conditions(world.rules, run, conditions.end_those(who, is_over))
