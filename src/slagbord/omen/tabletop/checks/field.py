"""The checks of travel, talk and first aid."""

import re
from typing import Annotated

from slagbord.core.actions.inputs import Ask
from slagbord.core.actions.run import Run
from slagbord.core.rules.tables import folded, lookup
from slagbord.core.state.documents import Name
from slagbord.core.state.unknowns import BLANK, Unknowns
from slagbord.messages import msg, verbatim
from slagbord.omen.narration import checks as told
from slagbord.omen.rolls.plain import (
    Check,
    Influence,
    Information,
    StopBleeding,
    Track,
)
from slagbord.omen.rolls.play import CheckOutcome
from slagbord.omen.rules.check import CheckPlan
from slagbord.omen.rules.field import FirstAidPlan, InfluencePlan
from slagbord.omen.sheet.character import OmenCharacter, OmenWorld, by_name
from slagbord.omen.sheet.items import (
    Item,
)
from slagbord.omen.sheet.timers import Treatment
from slagbord.omen.tabletop.checks.base import PLAYERS_CHOICES, CheckCommand, Planned, ToolCheck, number
from slagbord.omen.tabletop.checks.matchups import (
    resolve_value,
    with_numbers,
)
from slagbord.omen.tabletop.checks.questions import (
    ask_for_target,
    others_standing,
    titles,
)
from slagbord.omen.tabletop.command import Target
from slagbord.omen.tabletop.procedures.turns import leave_patients
from slagbord.omen.tabletop.state.fight import FightState


class PlainCheck(ToolCheck, Check):
    player_fields = PLAYERS_CHOICES | {"tool", "attribute", "using"}
    attribute: Annotated[str | None, Ask(msg("Attribute"), table="attributes")] = None
    using: Annotated[Name | None, Ask(msg("Skill"))] = None

    def look_up(self, world: OmenWorld, tool: Item | None) -> CheckPlan:
        actor, known = self.who(world), lookup(world.rules.tables.skills, self.using or "")
        check = super().look_up(world, tool)
        check.base = actor.score(self.attribute)
        check.skill = folded(known.id if known else self.using or "") in map(folded, actor.skills)
        return check

    def ask(self, world: OmenWorld, unknowns: Unknowns) -> None:
        if self.attribute is None and "base" not in self.model_fields_set:
            unknowns.pick(
                "attribute", msg("With which Grundegenskap?"), titles(world.rules.tables.attributes)
            )


class Recall(ToolCheck, Information):
    player_fields = PLAYERS_CHOICES | {"tool", "subject"}
    subject: Annotated[Name | None, Ask(msg("Subject"))] = None

    def ask(self, world: OmenWorld, unknowns: Unknowns) -> None:
        if self.subject or self.knowledge:
            return
        actor = self.who(world)
        named = (found[1] for skill in actor.skills if (found := re.search(r"\((.+)\)$", skill)))
        known = {each: verbatim(each) for each in named if actor.knowledge_of(world.rules, each) != "none"}
        if known:
            unknowns.pick("subject", msg("What is the subject?"), {**known, BLANK: msg("None of these")})

    def look_up(self, world: OmenWorld, tool: Item | None) -> CheckPlan:
        check = super().look_up(world, tool)
        check.rows["knowledge"] = self.who(world).knowledge_of(world.rules, *filter(None, [self.subject]))
        return check


class Persuade(CheckCommand, Influence):
    player_fields = PLAYERS_CHOICES | {"target"}
    target: Target = None

    def ask(self, world: OmenWorld, unknowns: Unknowns) -> None:
        if self.target is None and "defence" not in self.model_fields_set:
            ask_for_target(unknowns, msg("Who listens?"), others_standing(world, self.who(world)))

    def look_up(self, world: OmenWorld, tool: Item | None) -> InfluencePlan:
        listener = self.opponent(world)
        check = InfluencePlan(defence=resolve_value(listener, world.rules) if listener else 0)
        return with_numbers(check, self.who(world), world.rules, tool)

    def find_subjects(self, world: OmenWorld, plan: Planned[InfluencePlan]) -> None:
        plan.reach.blank = None if self.target else "listener"


class FollowTracks(ToolCheck, Track):
    """It moves everyone's clock by a day's march, unless the trail is lost at once."""

    wears_any_gear = True

    def takes_its_time(self, outcome: CheckOutcome) -> bool:
        return bool(outcome.effects.get("km_per_8h"))


class FirstAid(ToolCheck, StopBleeding):
    player_fields = PLAYERS_CHOICES | {"tool", "target"}
    target: Annotated[str | None, Ask(msg("Who bleeds, if another"), character=True)] = None

    def at_risk(self, world: OmenWorld, tool: Item | None) -> tuple[OmenCharacter, Item | None]:
        patient = self._patient(world)
        return patient, next(iter(patient.ready(world.rules.tables, "travel-gear")), None)

    def ask(self, world: OmenWorld, unknowns: Unknowns) -> None:
        if self.target is None and not self.who(world).bleeding:
            # Whether an NPC bleeds is one of its numbers.
            patients = (each for each in by_name(world) if each.bleeding or not each.shows_numbers)
            ask_for_target(
                unknowns, msg("Who bleeds?"), sorted(patients, key=lambda each: not each.shows_numbers)
            )

    def look_up(self, world: OmenWorld, tool: Item | None) -> CheckPlan:
        check = super().look_up(world, tool)
        check.rows["patient"] = self._patient(world).condition(world.rules)
        return check

    def find_subjects(self, world: OmenWorld, plan: Planned[FirstAidPlan]) -> None:
        if not self._patient(world).bleeding:
            plan.reach.blank = "patient"
            plan.reach.unapplied.add("rounds")

    def permit(self, world: OmenWorld, plan: Planned[FirstAidPlan]) -> None:
        patient, fight = self._patient(world), world.get(FightState)
        refusal = msg("{name} is not bleeding. Choose another patient.", name=patient.name)
        self.require(patient.bleeding or (plan.reach.blank and self.target is None), refusal, "target")
        refusal = msg("{name} is already being treated. Let the rounds pass.", name=patient.name)
        self.require(patient.treatment is None, refusal, "target")
        refusal = msg("It is not the turn of {name}.", name=self.who(world).name)
        self.require(fight.of(self.actor) is None or fight.has_turn(self.actor), refusal, "actor")

    def apply(self, world: OmenWorld, run: Run, plan: Planned[FirstAidPlan], outcome: CheckOutcome) -> None:
        patient, rounds = self._patient(world), number(outcome.effects, "rounds")
        if patient.bleeding and not plan.reach.blank:
            leave_patients(world, self.who(world))
            patient.treatment = Treatment(helper=self.actor, rounds=rounds)
            run.emit(told.TreatmentBegun(patient.name, rounds))

    def _patient(self, world: OmenWorld) -> OmenCharacter:
        return self.opponent(world) or self.who(world)
