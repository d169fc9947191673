"""What a character can craft, brew and repair, at what cost and odds, and what the rest would need."""

from collections.abc import Iterator
from math import ceil
from typing import Any

from slagbord.core.model import Model, Text
from slagbord.core.state.clock import HOUR, duration
from slagbord.errors import SlagbordError
from slagbord.messages import Message, msg, verbatim
from slagbord.omen.sheet.character import OmenCharacter, OmenWorld, by_name
from slagbord.omen.sheet.stock import amount_in, ingredients_of
from slagbord.omen.tabletop.checks.base import CheckCommand
from slagbord.omen.tabletop.checks.brew import BrewExtract
from slagbord.omen.tabletop.checks.craft import CraftItem
from slagbord.omen.tabletop.checks.repair import RepairItem
from slagbord.omen.tabletop.overview import Makeable, makeable
from slagbord.omen.tabletop.state.fight import FightState, fighters
from slagbord.omen.tabletop.state.scene import Scene
from slagbord.omen.tabletop.views.moves import in_sight


class WorkOffer(Model):
    """`values` are the fields of its command. A job that lacks anything has no `time` or `chance`."""

    title: Text
    details: tuple[Text, ...]
    values: dict[str, str]
    price: int | None = None
    time: Text | None = None
    chance: float | None = None
    """Of getting anything out of it, before any Komplikation."""
    lacks: tuple[Text, ...] = ()


class Workshop(Model):
    closed: Text | None
    craft: tuple[WorkOffer, ...]
    brew: tuple[WorkOffer, ...]
    repair: tuple[WorkOffer, ...]


def workshop(world: OmenWorld, who: OmenCharacter, player: str | None) -> Workshop:
    closed = None
    if who.is_down(world.rules):
        closed = msg("{name} is down (Sänkt).", name=who.name)
    elif any(in_sight(each, player) for _, each in fighters(world)):
        closed = msg("No work can begin during a fight.")
    calm = _at_peace(world)
    calm.characters = calm.characters | {who.id: who}  # One who is absent is not among them.
    return Workshop(
        closed=closed,
        craft=tuple(_craft(calm, who, each) for each in makeable(world, who)),
        brew=tuple(_brews(calm, who)),
        repair=tuple(_repairs(calm, who)),
    )


def _at_peace(world: OmenWorld) -> OmenWorld:
    """Copy the world without the fight, so that the jobs are listed as they will be after it."""
    calm = OmenWorld(world.rules, world.shapes, {})
    calm.characters = world.characters
    calm.put(world.get(Scene))
    calm.put(FightState())
    return calm


def _with_odds(world: OmenWorld, job: WorkOffer, command: CheckCommand, yields: str) -> WorkOffer:
    if job.lacks:
        return job
    try:
        plan = command.planned(world)
        command.require_possible(world, plan)
    except SlagbordError as refusal:
        return job.model_copy(update={"lacks": (refusal.message,)})
    measures = {each.path[-1]: each.distribution for each in plan.roll.measures()}
    chance = sum(measures[yields].probability(value) for value in measures[yields].weights if value)
    minutes = ceil(max(measures["hours"].weights) * HOUR)
    return job.model_copy(update={"chance": float(chance), "time": duration(minutes)})


def _lacking(*needs: tuple[object, Message]) -> tuple[Message, ...]:
    return tuple(text for lacks, text in needs if lacks)


def _craft(world: OmenWorld, who: OmenCharacter, recipe: Makeable) -> WorkOffer:
    tables = world.rules.tables
    material, short = tables.materials[recipe.material], recipe.units - recipe.in_stock
    kit = tables.kits[str(material.kit)].title
    values: dict[str, Any] = {"item": recipe.item, "weight": recipe.weight, "material": recipe.material}
    job = WorkOffer(
        title=tables.recipes[recipe.item].title,
        details=(
            tables.weights[recipe.weight].title,
            msg("{count} × {what}", count=recipe.units, what=material.title),
        ),
        values=values,
        price=recipe.price,
        lacks=_lacking(
            (short > 0, msg("Needs {count} more of the material.", count=short)),
            (
                not recipe.has_kit,
                msg("Needs {kit} of Hårdhet {hardness} or more.", kit=kit, hardness=material.hardness),
            ),
            (material.needs_fire and not world.get(Scene).fire, msg("Needs fire.")),
        ),
    )
    return job if job.lacks else _with_odds(world, job, CraftItem(actor=who.id, **values), "quality")


def _brews(world: OmenWorld, who: OmenCharacter) -> Iterator[WorkOffer]:
    tables = world.rules.tables
    needed, kits = tables.brewing.ingredients_per_dose, who.ready(tables, *tables.check_gear["brew"])
    for extract in tables.extracts.values():
        short = needed - amount_in(ingredients_of(who, extract.id))
        job = WorkOffer(
            title=extract.title,
            details=(msg("{count} doses become one", count=needed),),
            values={"extract": extract.id},
            lacks=_lacking(
                (short > 0, msg("Needs {count} more of the extract.", count=short)),
                (not kits, msg("Needs a usable Brygdpaket.")),
                (not world.get(Scene).fire, msg("Needs fire.")),
            ),
        )
        yield _with_odds(world, job, BrewExtract(actor=who.id, extract=extract.id), "quality")


def _repairs(world: OmenWorld, who: OmenCharacter) -> Iterator[WorkOffer]:
    """List the repairs of its own gear, and of the party's."""
    tables = world.rules.tables
    party = [
        each for each in by_name(world) if each is not who and who.is_pc and each.is_pc and not each.hidden
    ]
    jobs = [work for each in (who, *party) for work in each.work]
    for owner in (who, *party):
        for item in (each for each in owner.gear if each.wear):
            material = tables.materials.get(item.material or "")
            values: dict[str, Any] = {"item": item.id} | ({} if owner is who else {"owner": owner.id})
            job = WorkOffer(
                title=verbatim(item.name),
                details=(
                    *(() if owner is who else (verbatim(owner.name),)),
                    msg("{wear} Slitage", wear=item.wear),
                    *((msg("a repair is under way"),) if any(work.mends(item) for work in jobs) else ()),
                    *((msg("{count} × {what}", count=1, what=material.title),) if material else ()),
                ),
                values=values,
                price=material.price if material else None,
            )
            yield _with_odds(world, job, RepairItem(actor=who.id, **values), "wear_removed")
