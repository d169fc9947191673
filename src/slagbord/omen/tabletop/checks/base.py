"""A check in a campaign: planned from the sheets and the scene, rolled, and applied."""

from dataclasses import dataclass
from typing import Annotated, Any, ClassVar, Generic, TypeVar

from slagbord.core.actions.inputs import Ask
from slagbord.core.actions.odds import Measure
from slagbord.core.actions.report import Line, Modifier
from slagbord.core.actions.run import Run
from slagbord.core.effects.matching import NOBODY, Bearer
from slagbord.core.state.commands import Actor, RollCommand
from slagbord.core.state.documents import MAX_NOTES, Name
from slagbord.core.state.unknowns import Unknowns
from slagbord.errors import InputError
from slagbord.messages import Message, msg
from slagbord.omen.narration import checks as told
from slagbord.omen.narration.rolls import Reach
from slagbord.omen.rolls.base import NUMBER, BaseCheck, with_keywords
from slagbord.omen.rolls.play import CheckOutcome, check_odds, play
from slagbord.omen.rules.check import CheckPlan
from slagbord.omen.rules.damage import HARM
from slagbord.omen.rules.effect_terms import without_bonuses
from slagbord.omen.rules.melee import AttackPlan
from slagbord.omen.rules.outcomes import Effects
from slagbord.omen.rules.roll import CheckRoll
from slagbord.omen.rules.tables import OmenRules, OmenTables
from slagbord.omen.sheet.character import OmenCharacter, OmenWorld
from slagbord.omen.sheet.effects import WEAPONS, bearer_of
from slagbord.omen.sheet.items import Item
from slagbord.omen.tabletop.checks.matchups import known_material, sizes_off, with_numbers
from slagbord.omen.tabletop.checks.points import change_own_points, too_few_points
from slagbord.omen.tabletop.checks.questions import ask_for_tables, clock_warning
from slagbord.omen.tabletop.command import OmenCommand
from slagbord.omen.tabletop.procedures import lasting
from slagbord.omen.tabletop.procedures.clock import pass_time
from slagbord.omen.tabletop.procedures.harm import hurt, wear_down
from slagbord.omen.tabletop.state.scene import OwnPoints, Scene, surroundings

P = TypeVar("P", bound=CheckPlan)

PLAYERS_CHOICES = frozenset({"take_time", "complication", "keep"})


def number(effects: Effects, name: str) -> int:
    return int(effects.get(name) or 0)


@dataclass
class Planned(Generic[P]):
    """A check in its situation: the rule's plan, and the ids of what its results apply to."""

    check: P
    roll: CheckRoll
    reach: Reach
    tool: str | None
    worn: tuple[str, tuple[str, ...]] | None
    """The owner, and the items of which a Komplikation wears one."""
    minutes: int
    """How far it moves everyone's clock."""
    warning: Message | None = None
    about: str | None = None
    """The lock, the item under repair, or the ally whom a stray shot hits."""


class CheckCommand(OmenCommand, RollCommand[OmenTables, OmenCharacter, Planned[Any]], BaseCheck):
    """A check that a character makes. A keyword that is set wins over what is looked up."""

    player_fields = PLAYERS_CHOICES
    moves_clock: ClassVar[bool] = True
    """False where the time is work in progress, which runs beside everyone else's."""
    wears_any_gear: ClassVar[bool] = False
    """True where a Komplikation wears an item picked at random."""

    actor: Actor
    result: Annotated[str | None, Ask(msg("Override the result"), table="degrees", rare=True)] = None
    spend_point: Annotated[
        str | None, Ask(msg("For Fördel, spend a Komplikationspoäng of"), character=True, rare=True)
    ] = None
    gm_point: Annotated[bool, Ask(msg("For Fördel, spend a Komplikationspoäng of your own"), rare=True)] = (
        False
    )
    worn_item: Annotated[Name | None, Ask(msg("The item that a Komplikation wears"), rare=True)] = None
    sheet_modifiers: Annotated[
        int | None, Ask(msg("The sheet's other modifiers"), rare=True, offered=False), NUMBER
    ] = None

    def who(self, world: OmenWorld) -> OmenCharacter:
        return world.characters[self.actor]

    def opponent(self, world: OmenWorld) -> OmenCharacter | None:
        return world.characters.get(vars(self).get("target") or "")

    def has_habit(self, world: OmenWorld) -> bool:
        return self.who(world).has_habit(world.rules, world.get(Scene).terrain)

    def tool_of(self, world: OmenWorld) -> Item | None:
        """Find the gear that gives the bonus."""
        return None

    def at_risk(self, world: OmenWorld, tool: Item | None) -> tuple[OmenCharacter, Item | None]:
        """Find what a Komplikation wears, and whose it is."""
        return self.who(world), tool

    def ask(self, world: OmenWorld, unknowns: Unknowns) -> None:
        """Note what the actor has yet to pick."""

    def look_up(self, world: OmenWorld, tool: Item | None) -> CheckPlan:
        """Make the rule's plan from the sheets and the scene. The effects of both sides may be left out."""
        return with_numbers(self.plan_type(id=self.id), self.who(world), world.rules, tool)

    def find_subjects(self, world: OmenWorld, plan: Planned[Any]) -> None:
        """Note in the plan what the results apply to, and what they lack."""

    def permit(self, world: OmenWorld, plan: Planned[Any]) -> None:
        """Refuse what the present state forbids, also when a paused roll goes on."""

    def apply(self, world: OmenWorld, run: Run, plan: Planned[Any], outcome: CheckOutcome) -> None:
        """Change the present world. What the plan names may be gone."""

    def plan_from(self, world: OmenWorld, unknowns: Unknowns) -> Planned[Any]:
        self.ask(world, unknowns)
        plan = self.planned(world)
        ask_for_tables(unknowns, world.rules, plan.check)
        if plan.minutes:
            plan.warning = clock_warning(world, plan.minutes)
            unknowns.consent(plan.warning)
        return plan

    def planned(self, world: OmenWorld) -> Planned[Any]:
        """Make the plan without its questions."""
        rules, row, tool = world.rules, self.row(world.rules), self.tool_of(world)
        check = self._situated(world, tool)
        owner, item = self.at_risk(world, tool)
        item = owner.item(self.worn_item, "worn_item") if self.worn_item else item
        items = owner.gear if self.wears_any_gear and not self.worn_item else filter(None, [item])
        usable = [each for each in items if each.level(rules.tables)]
        worn = (owner.id, tuple(each.id for each in usable)) if usable else None
        check.worn_materials = tuple(known_material(rules, each) for each in usable)
        check.can_wear = worn is not None
        with_keywords(check, self, row.modifiers)
        check.advantage += bool(self.spend_point) + self.gm_point
        if self.sheet_modifiers is not None:
            check.modifiers = (Modifier(msg("The sheet's other modifiers"), self.sheet_modifiers),)
            check.bearer = without_bonuses(check.bearer)
        reach = Reach(dict.fromkeys(HARM, self.actor), unapplied=set() if worn else {"complication_wear"})
        if self.wears_any_gear:
            reach.unapplied.add("complication_item")
        minutes = row.duration(self.take_time) if self.moves_clock else 0
        plan = Planned(check, check.ready(rules), reach, tool.id if tool else None, worn, minutes)
        self.find_subjects(world, plan)
        return plan

    def unmodified(self, world: OmenWorld, carried: Bearer) -> CheckPlan:
        """Make the rule's plan with no keyword, for a button. `carried` is the actor's `bearer_of`."""
        tool = self.tool_of(world)
        return self._situated(world, tool, None if tool and tool.kind in WEAPONS else carried)

    def _situated(self, world: OmenWorld, tool: Item | None, carried: Bearer | None = None) -> CheckPlan:
        """Add the scene and the effects of both sides to what is looked up."""
        rules, row = world.rules, self.row(world.rules)
        if tool:
            self._require_usable(world, tool)
        check, light = self.look_up(world, tool), world.get(Scene).light
        if "light" in row.modifiers and light in rules.tables.modifiers[row.modifiers["light"]].rows:
            check.rows["light"] = light
        check.circumstances |= surroundings(world)
        if check.bearer is NOBODY:
            check.bearer = carried or bearer_of(self.who(world), rules, tool)
        if check.other is NOBODY and (opponent := self.opponent(world)):
            check.other = bearer_of(opponent, rules)
        if row.skill == "habit":
            check.skill = self.has_habit(world)
        return check

    def odds_of(self, rules: OmenRules, plan: Planned[Any]) -> tuple[list[Line], list[Measure]]:
        lines, measures = check_odds(plan.roll)
        return [*lines, *(told.ClockWarned(plan.warning).lines() if plan.warning else ())], measures

    def act(self, world: OmenWorld, run: Run) -> None:
        RollCommand.play(self, world, run)

    def carry_out(self, world: OmenWorld, run: Run, plan: Planned[Any]) -> None:
        self.require_possible(world, plan)
        self.finish(world, run, plan, play(plan.roll, run, plan.reach))

    def finish(self, world: OmenWorld, run: Run, plan: Planned[Any], outcome: CheckOutcome) -> None:
        """Apply all that follows from the dice. The lab calls this with each kind of outcome."""
        self.apply(world, run, plan, outcome)
        self._set_conditions(world, run, plan, outcome.effects)
        self._settle_points(world, run, outcome)
        self._pay_complication(world, run, plan, outcome.effects)
        if plan.minutes and self.takes_its_time(outcome):
            pass_time(world, run, plan.minutes)

    def takes_its_time(self, outcome: CheckOutcome) -> bool:
        return True

    def require_possible(self, world: OmenWorld, plan: Planned[Any]) -> None:
        actor = self.who(world)
        if self.result and self.override is None:
            raise InputError(msg("A result that is set needs a note. Give it as the override."), "override")
        self.require_standing(world, actor)
        for cause in plan.check.forbidden_by(world.rules):
            refusal = msg("{source} keeps {name} from doing that.", source=cause.label, name=actor.name)
            # The opponent's talents are among its numbers.
            known = not cause.secret and cause in plan.check.bearer.effects
            self.require(
                False,
                refusal if known else msg("Something keeps {name} from doing that.", name=actor.name),
                "actor",
            )
        if plan.minutes:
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
        if self.gm_point:
            refusal = msg("The game master's Komplikationspoäng give Fördel only to an NPC.")
            self.require(not actor.is_pc, refusal, "gm_point")
            self.require(world.get(OwnPoints).points, too_few_points(1), "gm_point")
        self.permit(world, plan)

    def _require_usable(self, world: OmenWorld, tool: Item) -> None:
        rules = world.rules
        self.require(
            tool.level(rules.tables), msg("{item} is Obrukbar. Repair it, or use another.", item=tool.name)
        )
        fits = sizes_off(self.who(world), rules, tool) < len(rules.tables.drafts.size_penalties)
        self.require(fits, msg("{item} is made for too different a size. Use another.", item=tool.name))

    def _set_conditions(self, world: OmenWorld, run: Run, plan: Planned[Any], effects: Effects) -> None:
        if "state" in effects and self.id in ("vigilance", "sense"):
            lasting.set_awareness(world, run, self.who(world), str(effects["state"]))
        given = plan.check.given_on_hit(world.rules) if isinstance(plan.check, AttackPlan) else {}
        for strain, causes in given.items():
            if effects.get(strain) and (victim := world.characters.get(plan.reach.victims.get(strain, ""))):
                lasting.give_all(world, run, victim, causes)

    def _settle_points(self, world: OmenWorld, run: Run, outcome: CheckOutcome) -> None:
        actor = self.who(world)
        if outcome.rerolled:
            actor.reroll_used = True
            run.emit(told.RerollUsed(actor.name))
        if taken := (outcome.effects.get("complication") == "gm-point") - self.gm_point:
            change_own_points(world, run, taken)
        holder = world.characters[self.spend_point] if self.spend_point else actor
        if change := (outcome.effects.get("complication") == "point") - bool(self.spend_point):
            holder.complication_points = max(0, holder.complication_points + change)
            run.emit(told.ComplicationPointsChanged(holder.name, holder.complication_points))

    def _pay_complication(self, world: OmenWorld, run: Run, plan: Planned[Any], effects: Effects) -> None:
        actor = self.who(world)
        hurt(world.rules, actor, number(effects, "complication_damage"))
        if plan.worn and (owner := world.characters.get(plan.worn[0])):
            picked = number(effects, "complication_item") if self.wears_any_gear else 0
            item = owner.owned(plan.worn[1][max(1, picked) - 1])
            wear_down(world.rules, run, owner, item, number(effects, "complication_wear"))
        if effects.get("misinformed"):
            # Notes are free text that no language follows, so the mark holds only game terms.
            lie = ": ".join(filter(None, ("Komplikation (Information)", getattr(self, "subject", None))))
            actor.secret_notes = f"{actor.secret_notes}\n{lie}".strip()[:MAX_NOTES]
            run.emit(told.Misinformed(actor.name, lie))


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
