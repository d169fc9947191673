"""Tillreda in a campaign: from the brewer's own extracts."""

from typing import Annotated

from pydantic import Field

from slagbord.core.actions.inputs import Ask
from slagbord.core.actions.run import Run
from slagbord.core.state.unknowns import Unknowns
from slagbord.errors import InputError, as_choices
from slagbord.messages import msg, with_hint
from slagbord.omen.rolls.play import CheckOutcome
from slagbord.omen.rolls.workshop import Brew
from slagbord.omen.rules.brew import BrewPlan
from slagbord.omen.sheet.character import OmenWorld
from slagbord.omen.sheet.items import ExtractStock, Item
from slagbord.omen.sheet.stock import ingredients_of, picked
from slagbord.omen.tabletop.checks.base import Planned, number
from slagbord.omen.tabletop.checks.matchups import from_sheet
from slagbord.omen.tabletop.checks.questions import titles
from slagbord.omen.tabletop.checks.workshop import NO_FIRE, WORKERS_CHOICES, WorkCheck
from slagbord.omen.tabletop.gear.doses import require_rate
from slagbord.omen.tabletop.state.scene import Scene


class BrewExtract(WorkCheck, Brew):
    player_fields = WORKERS_CHOICES | {
        "extract",
        "ingredient_quality",
        "effect",
        "doses",
        "per_hour",
        "delay_hours",
        "shorter",
    }
    per_hour: Annotated[
        int, Ask(msg("Points each hour, for Gift or Motgift"), rare=True), Field(ge=1, le=100)
    ] = 1
    delay_hours: Annotated[
        float | None, Ask(msg("Hours of Uppskjuten effekt"), rare=True), Field(gt=0, le=1000)
    ] = None
    shorter: Annotated[bool, Ask(msg("Ändrad verkningstid shortens it"), rare=True)] = False

    def ask(self, world: OmenWorld, unknowns: Unknowns) -> None:
        if self.extract is None:
            extracts = titles(world.rules.tables.extracts)
            owned = {key: title for key, title in extracts.items() if ingredients_of(self.who(world), key)}
            unknowns.pick("extract", msg("Which extract?"), owned or extracts)

    def look_up(self, world: OmenWorld, tool: Item | None) -> BrewPlan:
        actor = self.who(world)
        check = BrewPlan(rows={"knowledge": actor.knowledge_of(world.rules, "Extrakt", "extracts")})
        at_least = self.ingredient_quality if "ingredient_quality" in self.model_fields_set else None
        if used := self._ingredients(world, at_least):
            check.ingredient_quality = used[0].quality
        return from_sheet(check, actor, world.rules, tool)

    def permit(self, world: OmenWorld, plan: Planned[BrewPlan]) -> None:
        tables, kit = world.rules.tables, self.who(world).owned(plan.tool)
        if self.extract is None:
            raise InputError(
                msg(
                    "Choose the extract to refine: {choices}.",
                    choices=tuple(as_choices(tables.extracts).values()),
                ),
                "extract",
            )
        most_delay = max((tables.extra_effects[name].most_delay_hours for name in self.effect), default=0)
        if bool(most_delay) != bool(self.delay_hours) or (self.delay_hours or 0) > most_delay:
            refusal = msg("Uppskjuten effekt and its hours go together, and the hours are at most a day.")
            raise InputError(refusal, "delay_hours")
        require_rate(tables, self._brewed("excellent"))
        self.require_peace(world)
        self.require(
            kit,
            with_hint(msg("That needs a usable Brygdpaket. The game master can give one."), "give"),
            "tool",
        )
        self.require(world.get(Scene).fire, NO_FIRE)
        if kit:
            refusal = msg(
                "{item} makes at most {batch} at a time. Brew fewer.", item=kit.name, batch=kit.batch
            )
            self.require(self.doses <= kit.batch, refusal, "doses")
        needed = self.doses * tables.brewing.ingredients_per_dose
        found = self._ingredients(world, plan.check.ingredient_quality)
        self.require_stock(world, tables.extracts[self.extract].title, found, needed)

    def apply(self, world: OmenWorld, run: Run, plan: Planned[BrewPlan], outcome: CheckOutcome) -> None:
        used, quality = self._ingredients(world, plan.check.ingredient_quality), outcome.effects["quality"]
        self.use_up(world, run, self.who(world).extracts, used)
        saved = picked(world.rules.tables, used, number(outcome.effects, "ingredients_saved"))
        hours = next((stock.hours for stock in used if stock.hours is not None), None)
        self.begin(world, run, outcome, extracts=[self._brewed(str(quality), hours)] if quality else saved)

    def _ingredients(self, world: OmenWorld, at_least: str | None) -> list[ExtractStock]:
        tables = world.rules.tables
        needed = self.doses * tables.brewing.ingredients_per_dose
        return picked(tables, ingredients_of(self.who(world), self.extract), needed, at_least)

    def _brewed(self, quality: str, hours: float | None = None) -> ExtractStock:
        return ExtractStock(
            extract=str(self.extract),
            quality=quality,
            doses=self.doses,
            effects=sorted(set(self.effect)),
            per_hour=self.per_hour,
            delay_hours=self.delay_hours or 0,
            hours=hours,
            longer=not self.shorter,
        )
