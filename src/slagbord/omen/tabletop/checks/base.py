"""A check in a campaign: filled in from the sheet and the scene, with its consequences applied."""

from dataclasses import dataclass, fields, replace
from typing import Annotated, Any, ClassVar, Self, cast

from pydantic import StrictInt, TypeAdapter

from slagbord.core.actions.inputs import Ask
from slagbord.core.actions.odds import Measure
from slagbord.core.actions.report import Line, Modifier
from slagbord.core.actions.run import Run
from slagbord.core.model import Model, Text
from slagbord.core.state.commands import Actor
from slagbord.core.state.documents import MAX_NOTES, Name
from slagbord.errors import InputError
from slagbord.messages import Message, msg
from slagbord.omen.rolls.base import BaseCheck
from slagbord.omen.rolls.play import CheckOutcome, play
from slagbord.omen.rules.outcomes import Effects, Verdict
from slagbord.omen.rules.plan import Plan, Terms
from slagbord.omen.rules.tables import Degree
from slagbord.omen.sheet.character import OmenCharacter, OmenWorld
from slagbord.omen.sheet.items import Item
from slagbord.omen.tabletop.checks.matchups import further_terms, sheet_fields, sizes_off
from slagbord.omen.tabletop.command import OmenCommand
from slagbord.omen.tabletop.procedures.clock import pass_time
from slagbord.omen.tabletop.procedures.harm import hurt, wear_down
from slagbord.omen.tabletop.state.scene import Scene

PLAYERS_CHOICES = frozenset({"take_time", "complication", "keep"})
HARM = ("strain", "damage", "fatigue")
_WEAR_COSTS = ("wear", "wear-roll")


def number(effects: Effects, name: str) -> int:
    return int(effects.get(name) or 0)


class _Found(Model):
    fields: dict[str, Any]
    terms: list[tuple[Text, StrictInt]]
    worn: tuple[str, str] | None


@dataclass(frozen=True)
class _Decreed(Plan):
    degree: Degree = "DL"

    def verdict(self, outcome: int) -> Verdict:
        return Verdict(self.degree)


class CheckCommand(OmenCommand, BaseCheck):
    """A field that was set wins over what is looked up."""

    player_fields = PLAYERS_CHOICES
    moves_clock: ClassVar[bool] = True
    """False where the time is work in progress, which runs beside everyone else's."""

    actor: Actor
    result: Annotated[str | None, Ask(msg("Override the result"), table="degrees", rare=True)] = None
    spend_point: Annotated[
        str | None, Ask(msg("For Fördel, spend a Komplikationspoäng of"), character=True, rare=True)
    ] = None
    worn_item: Annotated[Name | None, Ask(msg("The item that a Komplikation wears"), rare=True)] = None

    def who(self, world: OmenWorld) -> OmenCharacter:
        return world.characters[self.actor]

    def opponent(self, world: OmenWorld) -> OmenCharacter | None:
        return world.characters.get(getattr(self, "target", None) or "")

    def tool_of(self, world: OmenWorld) -> Item | None:
        """The gear that gives the bonus."""
        return None

    def at_risk(self, world: OmenWorld) -> tuple[OmenCharacter, Item | None]:
        """What a Komplikation wears, and whose it is."""
        return self.who(world), self.tool_of(world)

    def victims(self, world: OmenWorld) -> dict[str, OmenCharacter | None]:
        """Who suffers each effect that is harm."""
        return dict.fromkeys(HARM, self.who(world))

    def look_up(self, world: OmenWorld) -> dict[str, Any]:
        """This check's own fields, as JSON."""
        return {}

    def more_terms(self, world: OmenWorld, terms: Terms) -> None:
        """Add to the Värde what the standalone check has no field for."""

    def permit(self, world: OmenWorld, plan: Plan) -> None:
        """Refuse what the state forbids. Called on the filled-in copy, also when a paused roll goes on."""

    def apply(self, world: OmenWorld, run: Run, outcome: CheckOutcome) -> None:
        """Called on the filled-in copy."""

    def act(self, world: OmenWorld, run: Run) -> None:
        found = run.remember("check", lambda: self._found(world), lambda kept: self._check_found(world, kept))
        filled, plan = self._planned(world, found)
        filled._permit_all(world, plan)
        if self.result:
            run.say("choice", msg("The game master sets the result, whatever the dice show."))
        outcome = play(plan, run, filled._harm_to_npcs(world))
        filled.apply(world, run, outcome)
        self._settle_points(world, run, outcome)
        self._pay_complication(world, run, outcome.effects, found)
        if minutes := self._minutes(world):
            pass_time(world, run, minutes)

    def preview(self, world: OmenWorld) -> tuple[list[Line], list[Measure]]:
        _, plan = self._planned(world, self._found(world))
        return plan.terms.lines(), plan.measures()

    def permitted_plan(self, world: OmenWorld) -> Plan:
        """What would be rolled now. Refuses as the roll itself would."""
        filled, plan = self._planned(world, self._found(world))
        filled._permit_all(world, plan)
        return plan

    def _found(self, world: OmenWorld) -> dict[str, Any]:
        rules, actor, tool = world.rules, self.who(world), self.tool_of(world)
        if tool:
            self._require_usable(world, tool)
        values = sheet_fields(actor, rules, self.id, tool)
        table, light = self.row(rules).modifiers.get("light"), world.get(Scene).light
        if table and light in rules.tables.modifiers[table].rows:
            values["light"] = light
        values |= self.look_up(world)
        owner, worn = self.at_risk(world)
        worn = owner.item(self.worn_item, "worn_item") if self.worn_item else worn
        values["gear_material"] = worn.material if worn and worn.material in rules.tables.materials else None
        terms = further_terms(actor, rules, self.id, tool)
        self.more_terms(world, terms)
        return {
            "fields": {name: value for name, value in values.items() if name not in self.model_fields_set},
            "terms": [[label.dump(), value] for label, value in terms.value],
            "worn": [owner.id, worn.name] if worn and worn.level(rules.tables) else None,
        }

    def _check_found(self, world: OmenWorld, kept: object) -> None:
        """Only the types and the choices: what is looked up may lie outside what can be typed in."""
        looked_up = _Found.model_validate(kept).fields
        for name, value in looked_up.items():
            kind: Any = type(self).model_fields[name].annotation
            TypeAdapter(kind).validate_python(value)
        self.model_copy(update=looked_up).checked(world.rules)

    def _planned(self, world: OmenWorld, found: dict[str, Any]) -> tuple[Self, Plan]:
        filled = self.model_copy(
            update=found["fields"] | {"advantage": self.advantage + bool(self.spend_point)}
        )
        further = Terms(value=[Modifier(Message.load(label), value) for label, value in found["terms"]])
        plan = filled.plan(world.rules, further)
        if found["worn"] is None and not self.complication_cost:
            plan = replace(
                plan, costs={kind: cost for kind, cost in plan.costs.items() if kind not in _WEAR_COSTS}
            )
        if self.result:
            parts = {field.name: getattr(plan, field.name) for field in fields(plan)}
            plan = replace(_Decreed(**parts, degree=cast(Degree, self.result)), ask_after_roll=False)
        return filled, plan

    def _require_usable(self, world: OmenWorld, tool: Item) -> None:
        rules = world.rules
        self.require(
            tool.level(rules.tables), msg("{item} is Obrukbar. Repair it, or use another.", item=tool.name)
        )
        fits = sizes_off(self.who(world), rules, tool) < len(rules.tables.drafts.size_penalties)
        self.require(fits, msg("{item} is made for too different a size. Use another.", item=tool.name))

    def _permit_all(self, world: OmenWorld, plan: Plan) -> None:
        actor = self.who(world)
        if self.result and self.override is None:
            raise InputError(msg("A result that is set needs a note. Give it as the override."), "override")
        self.require_standing(world, actor)
        if self._minutes(world):
            self.require_peace(world)
        if self.spend_point:
            holder = world.characters[self.spend_point]
            self.require(
                not actor.is_pc and self.opponent(world) in (None, holder),
                msg("A Komplikationspoäng is spent on an NPC's roll against the one who holds it."),
                "spend_point",
            )
            refusal = msg("{name} has no Komplikationspoäng. Roll without it.", name=holder.name)
            self.require(holder.complication_points, refusal, "spend_point")
        self.permit(world, plan)

    def _harm_to_npcs(self, world: OmenWorld) -> frozenset[str]:
        """Beside the dice, these would show an NPC's Rustningsvärde."""
        victims = self.victims(world).items()
        return frozenset(effect for effect, victim in victims if victim and not victim.shows_numbers)

    def _minutes(self, world: OmenWorld) -> int:
        return self.row(world.rules).duration(self.take_time) if self.moves_clock else 0

    def _settle_points(self, world: OmenWorld, run: Run, outcome: CheckOutcome) -> None:
        actor = self.who(world)
        if outcome.rerolled:
            actor.reroll_used = True
            run.say("change", msg("{name} has used this Spelmöte's reroll.", name=actor.name))
        holder = world.characters[self.spend_point] if self.spend_point else actor
        change = (outcome.effects.get("complication") == "point") - bool(self.spend_point)
        if change:
            holder.complication_points = points = max(0, holder.complication_points + change)
            run.say(
                "change", msg("{name} now has {points} Komplikationspoäng.", name=holder.name, points=points)
            )

    def _pay_complication(self, world: OmenWorld, run: Run, effects: Effects, found: dict[str, Any]) -> None:
        actor = self.who(world)
        hurt(world.rules, actor, number(effects, "complication_damage"))
        if found["worn"] and (owner := world.characters.get(found["worn"][0])):
            wear_down(
                world.rules, run, owner, owner.owned(found["worn"][1]), number(effects, "complication_wear")
            )
        if effects.get("misinformed"):
            # Notes are free text that no language follows, so the mark holds only game terms.
            lie = ": ".join(filter(None, ("Komplikation (Information)", getattr(self, "subject", None))))
            actor.secret_notes = f"{actor.secret_notes}\n{lie}".strip()[:MAX_NOTES]
            noted = msg(
                "{name} was told something false. The secret notes mark it as “{mark}”.",
                name=actor.name,
                mark=lie,
            )
            run.say("change", noted, audience="secret")


class ToolCheck(CheckCommand):
    player_fields = PLAYERS_CHOICES | {"tool"}
    tool: Annotated[Name | None, Ask(msg("The item used, if not the best that fits"), rare=True)] = None

    def tool_kinds(self, world: OmenWorld) -> tuple[str, ...]:
        return world.rules.tables.check_gear.get(self.id, ())

    def tool_rank(self, world: OmenWorld, item: Item) -> tuple[int, ...]:
        return (item.present_bonus(world.rules),)

    def tool_of(self, world: OmenWorld) -> Item | None:
        actor, kinds = self.who(world), self.tool_kinds(world)
        if self.tool is None:
            fitting = actor.ready(world.rules.tables, *kinds)
            return max(fitting, key=lambda item: self.tool_rank(world, item), default=None)
        named = actor.item(self.tool, "tool")
        refusal = msg("{item} is not the kind of gear for this. Use another.", item=named.name)
        self.require(not kinds or named.kind in kinds, refusal, "tool")
        return named
