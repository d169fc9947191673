"""Passes time, in rounds and in minutes. It rolls no dice, so a preview of it is exact."""

from collections.abc import Iterator

from slagbord.core.actions.run import Run
from slagbord.core.effects.model import TURN_START
from slagbord.core.state.clock import duration, move_on
from slagbord.messages import Message, msg
from slagbord.omen.narration import scenes as events
from slagbord.omen.narration.belongings import WorkFinished
from slagbord.omen.rules.tables import OmenRules
from slagbord.omen.sheet.character import DYING, OmenCharacter, OmenWorld, by_name, donning_rounds
from slagbord.omen.sheet.items import Item, title_in
from slagbord.omen.sheet.stock import receive, restock
from slagbord.omen.sheet.timers import ActiveDose, Work
from slagbord.omen.tabletop.procedures import sleep
from slagbord.omen.tabletop.procedures.harm import heal, hurt
from slagbord.omen.tabletop.procedures.lasting import Passing, effects_on, rounds_left
from slagbord.omen.tabletop.state.scene import Scene


def tick_round(world: OmenWorld, character: OmenCharacter) -> None:
    """Let one round of bleeding, treatment and putting on armour pass for a character."""
    rules, treatment = world.rules, character.treatment
    if treatment and ((helper := world.characters.get(treatment.helper)) is None or helper.is_down(rules)):
        character.treatment = treatment = None
    last = treatment is not None and treatment.rounds <= 1
    if _bleeds(rules, character) and not (last and rules.ruling("last-bleed") == "stopped"):
        hurt(rules, character, character.bleeding)
    if last:
        character.bleeding, character.treatment = 0, None
    elif treatment:
        treatment.rounds -= 1
    if (donning := character.donning) and not donning.halted:
        donning.rounds += 1
        if donning.rounds >= donning_rounds(
            rules, character.armour.weight if character.armour else None, donning.helped
        ):
            character.donning = None


def counts_rounds(rules: OmenRules, character: OmenCharacter) -> bool:
    donning = character.donning is not None and not character.donning.halted
    return _bleeds(rules, character) or character.treatment is not None or donning


def pass_rounds(world: OmenWorld, run: Run, most: int | None = None, *, through: bool = False) -> bool:
    """Pass rounds outside a fight, for as long as anything counts them. False if a threshold stopped it."""
    passed, in_sight, crossed, passing = 0, 0, False, Passing(world, run)
    # Effects act for a number of rounds that is known beforehand, or some would go on for ever.
    acting = {each.id: _effect_rounds(world, each, most) for each in by_name(world)}
    running = [each for each in by_name(world) if counts_rounds(world.rules, each) or acting[each.id]]
    while running and passed != most and not crossed:
        before = _stages(world, running)
        in_sight += any(
            not each.hidden
            and (most or counts_rounds(world.rules, each) or rounds_left(each, secret_too=False))
            for each in running
        )
        for character in running:
            tick_round(world, character)
            if passed < acting[character.id]:
                passing.round(character)
        passed, crossed = passed + 1, not through and _worse(world, running, before)
        running = [each for each in running if counts_rounds(world.rules, each) or passed < acting[each.id]]
    passing.tell()
    run.emit(events.RoundsPassed(in_sight, passed - in_sight))
    run.data["rounds_passed"] = passed
    return not crossed


def pass_time(world: OmenWorld, run: Run, minutes: int, *, through: bool = False) -> int:
    """Play out any bleeding, then move the clock. Gives the minutes that passed before any threshold."""
    everyone, scene, left = by_name(world), world.get(Scene), minutes
    going = pass_rounds(world, run, through=through)
    passing = Passing(world, run)
    while left and going:
        clock = scene.now + minutes - left
        dues = (due for each in everyone for due in (*_due(world.rules, each), *passing.due(each, clock)))
        step = max(1, min([left, *dues]))
        before = [] if through else _stages(world, everyone)
        for character in everyone:
            passing.minutes(character, step, clock + step)
            _step(world, run, character, step)
        left -= step
        going = through or not _worse(world, everyone, before)
    passing.tell()
    if left < minutes:
        run.emit(move_on(scene, minutes - left))
    if left:
        run.emit(events.TimeStopped(duration(left)))
    run.data.update(minutes_passed=minutes - left, minutes_left=left)
    return minutes - left


def start_dose(rules: OmenRules, character: OmenCharacter, dose: ActiveDose) -> None:
    hurt(rules, character, dose.damage_at_start)
    if not dose.every:
        _deal(rules, character, dose, dose.left)


def sweep_doses(character: OmenCharacter) -> None:
    character.doses = [dose for dose in character.doses if dose.starts_in or dose.left or dose.lasts != 0]


def can_work(rules: OmenRules, character: OmenCharacter) -> bool:
    return bool(character.work) and not character.sleep.left and not character.is_down(rules)


def being_repaired(world: OmenWorld, item: Item) -> bool:
    return any(work.mends(item) for each in world.characters.values() for work in each.work)


def under_repair(world: OmenWorld, work: Work) -> tuple[OmenCharacter, Item] | None:
    """Find the item that a job repairs, and who has it now. A job read from a file has only its name."""
    if work.repairs_id:
        found = ((each, item) for each in world.characters.values() for item in each.gear if work.mends(item))
        return next(found, None)
    owner = world.characters.get(work.owner or "")
    return (owner, named) if owner and (named := owner.owned(work.repairs)) else None


def _effect_rounds(world: OmenWorld, character: OmenCharacter, most: int | None) -> int:
    """Count the rounds for which its effects act: those asked for, or until its conditions end."""
    return most if most and effects_on(world, character, TURN_START) else rounds_left(character)


def _bleeds(rules: OmenRules, character: OmenCharacter) -> bool:
    return character.bleeding > 0 and character.stage(rules) < DYING


def _stages(world: OmenWorld, characters: list[OmenCharacter]) -> list[tuple[int, int]]:
    # A stop for someone hidden would tell the players that they exist.
    return [(-each.count, each.stage(world.rules)) for each in characters if not each.hidden]


def _worse(world: OmenWorld, characters: list[OmenCharacter], before: list[tuple[int, int]]) -> bool:
    return any(now > was for now, was in zip(_stages(world, characters), before, strict=True))


def _due(rules: OmenRules, character: OmenCharacter) -> Iterator[int]:
    """Give the minutes until each thing that is due."""
    for dose in character.doses:
        if dose.starts_in or dose.left:
            yield dose.starts_in or dose.next_in
    if can_work(rules, character):
        yield character.work[0].minutes
    yield from sleep.events(rules, character)


def _step(world: OmenWorld, run: Run, character: OmenCharacter, minutes: int) -> None:
    rules = world.rules
    if can_work(rules, character):
        work = character.work[0]
        work.minutes = max(0, work.minutes - minutes)
        if not work.minutes:
            _finish(world, run, character, character.work.pop(0))
    # Poison comes before Motgift, so that a matching rate keeps up with it.
    for dose in sorted(character.doses, key=lambda dose: not dose.harms):
        _step_dose(rules, character, dose, minutes)
    sweep_doses(character)
    sleep.step(rules, run, character, minutes)


def _step_dose(rules: OmenRules, character: OmenCharacter, dose: ActiveDose, minutes: int) -> None:
    if dose.starts_in:
        dose.starts_in -= minutes
        if not dose.starts_in:
            start_dose(rules, character, dose)
        return
    if dose.lasts:
        dose.lasts = max(0, dose.lasts - minutes)
    if dose.left:
        if dose.next_in > minutes:
            dose.next_in -= minutes
        else:
            dose.next_in = dose.every
            _deal(rules, character, dose, min(dose.rate or 1, dose.left))


def _deal(rules: OmenRules, character: OmenCharacter, dose: ActiveDose, amount: int) -> None:
    dose.left -= amount
    if not dose.harms:
        heal(character, amount, only_poison=dose.only_poison)
    elif dose.tires:
        hurt(rules, character, 0, amount)
    else:
        hurt(rules, character, amount, poison=True)


def _finish(world: OmenWorld, run: Run, worker: OmenCharacter, work: Work) -> None:
    tables = world.rules.tables
    restock(worker.materials, work.materials)
    restock(worker.extracts, work.extracts)
    results: list[Message] = [stock.described(tables) for stock in work.materials]
    results += [stock.described(tables) for stock in work.extracts]
    if work.item:
        results.append(receive(worker, work.item).described(world.rules))
    if work.wear_removed and (found := under_repair(world, work)):
        _, item = found
        item.wear = max(0, item.wear - work.wear_removed)
        results.append(item.described(world.rules))
    what = title_in(tables, "checks", work.check)
    run.emit(WorkFinished(worker.name, what, tuple(results) or msg("nothing to show for it")))
