"""Counts sleep, and under the draft rule the lack of it."""

from collections.abc import Iterator

from slagbord.core.actions.run import Run
from slagbord.core.state.clock import DAY, HOUR
from slagbord.omen.narration.scenes import SleptInArmour, Woke
from slagbord.omen.rules.tables import OmenRules
from slagbord.omen.sheet.character import OmenCharacter


def is_followed(rules: OmenRules, character: OmenCharacter) -> bool:
    return character.is_pc and rules.option("sleep") == "on"


def until_sleepless_pass(rules: OmenRules, character: OmenCharacter) -> int:
    drafts, awake = rules.tables.drafts, character.sleep.awake
    first = (drafts.waking_hours + (rules.ruling("sleep-start") == "seventeen")) * HOUR
    if awake < first:
        return first - awake
    every = (2 if rules.ruling("sleep-pass") == "two-hours" else drafts.pass_hours) * HOUR
    return every - (awake - first) % every


def events(rules: OmenRules, character: OmenCharacter) -> Iterator[int]:
    sleep, nap = character.sleep, rules.tables.drafts.pass_hours * HOUR
    if sleep.left:
        yield min(sleep.left, nap - sleep.slept % nap)
    elif is_followed(rules, character):
        yield until_sleepless_pass(rules, character)
    if sleep.stiff_for:
        yield sleep.stiff_for


def step(rules: OmenRules, run: Run, character: OmenCharacter, minutes: int) -> None:
    """Let `minutes` pass for a sleeper or a waker. They never reach past the next of its `events`."""
    sleep, drafts = character.sleep, rules.tables.drafts
    if sleep.stiff_for > minutes:
        sleep.stiff_for -= minutes
    elif sleep.stiff_for or sleep.stiffness:
        sleep.stiff_for = sleep.stiffness = 0
    if not sleep.left:
        if is_followed(rules, character):
            sleep.missed += minutes == until_sleepless_pass(rules, character)
            sleep.awake += minutes
        return
    sleep.left -= minutes
    sleep.slept += minutes
    if sleep.slept % (drafts.pass_hours * HOUR) == 0:
        sleep.missed = max(0, sleep.missed - 1)
    if sleep.slept >= drafts.night_hours * HOUR:
        sleep.awake = 0
        if character.fatigue and rules.ruling("rest-fatigue") == "all":
            character.fatigue = 0
    if not sleep.left:
        wake(rules, run, character)


def wake(rules: OmenRules, run: Run, character: OmenCharacter) -> None:
    sleep = character.sleep
    if sleep.slept and is_followed(rules, character) and (armour := character.armour_value(rules)):
        sleep.stiffness, sleep.stiff_for = armour * rules.tables.drafts.armour_stiffness, DAY
        run.emit(SleptInArmour(character.name))
    sleep.left = sleep.slept = 0
    run.emit(Woke(character.name))
