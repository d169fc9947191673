"""Casts a Manekunst, and releases one that took 1 Runde."""

from typing import Annotated, ClassVar

from pydantic import Field

from slagbord.core.actions.inputs import Ask
from slagbord.core.actions.odds import Measure
from slagbord.core.actions.report import Line
from slagbord.core.actions.run import Run
from slagbord.core.state.commands import Actor
from slagbord.core.state.unknowns import BLANK, Unknowns
from slagbord.errors import InputError, RuleError, unknown
from slagbord.messages import msg, sentences, verbatim
from slagbord.vern.narration.magic import SpellCast, SpellLost, SpellReleased
from slagbord.vern.narration.trials import TestCalled
from slagbord.vern.rolls.trials import Cast
from slagbord.vern.rules.tables import VernRules
from slagbord.vern.sheet.character import VernCharacter
from slagbord.vern.sheet.spells import Spell, named
from slagbord.vern.tabletop.command import (
    Names,
    Ruled,
    VernCommand,
    VernRoll,
    as_options,
    declared_by,
    odds_of_test,
)
from slagbord.vern.tabletop.magic.odds import spell_odds
from slagbord.vern.tabletop.procedures import turns
from slagbord.vern.tabletop.procedures.spells import SpellPlan, plan_spell, play_spell, takes_a_round
from slagbord.vern.tabletop.procedures.stage import Table
from slagbord.vern.tabletop.procedures.victims import Victim
from slagbord.vern.tabletop.state.fight import Declaration, FightState, PendingSpell, VernWorld
from slagbord.vern.tabletop.state.library import completed, spells_of
from slagbord.vern.tabletop.state.scene import fighter_in


def chosen_spell(command: VernCommand, world: VernWorld, sheet: VernCharacter, name: str | None) -> Spell:
    known = spells_of(world, sheet)
    if name is None and len(known) == 1:
        return known[0]
    names = tuple(spell.name for spell in known)
    if name is None:
        fault = msg("Name one of the spells of {name}: {spells}.", name=sheet.name, spells=names)
        raise InputError(
            fault if known else msg("{name} must learn a spell first.", name=sheet.name), "spell"
        )
    if (spell := named(known, name)) is None:
        command.require(False, unknown(msg("Spell of {name}", name=sheet.name), name, names).message, "spell")
    return spell or completed(world, Spell.read(name))


def _no_effect(spell: Spell) -> dict[str, int]:
    """Give the keys of a result as they are until the spell lands."""
    return {key: 0 for key in ("damage", "healing") if getattr(spell, key)}


class _Magic(VernRoll[SpellPlan]):
    actor: Actor
    target: Annotated[Names, Ask(msg("Targets"), character=True)] = ()
    place: Annotated[str, Ask(msg("Where it lands")), Field(max_length=200)] = ""
    result: Ruled = None

    def odds_of(self, rules: VernRules, plan: SpellPlan) -> tuple[list[Line], list[Measure]]:
        test = TestCalled(rules, plan.trial, plan.own_difficulty) if plan.trial else None
        lines, measures = odds_of_test(test, self.result)
        if plan.spell:
            measures += spell_odds(rules, plan.spell, plan.caster, plan.targets, measures[0].distribution)
        return lines, measures

    def _planned(
        self, world: VernWorld, spell: Spell | None, tier: int | None = None, *, tested: bool = False
    ) -> SpellPlan:
        rules, sheet = world.rules, world.characters[self.actor]
        targets = turns.by_name(world.characters[key] for key in self.target)
        return plan_spell(
            rules,
            self._roller(rules, fighter_in(world, sheet)),
            self._own("resonance", sheet.resonance),
            spell,
            tuple(Victim.of(world, each) for each in targets),
            tier=tier,
            causes=self._causes(),
            tested=tested,
            ruled=self.result == "success" if self.result else None,
        )._replace(own_difficulty=not self.model_fields_set & {"hide", "tier"})

    def _is_aimless(self, spell: Spell) -> bool:
        return bool(spell.damage or spell.healing or spell.gives) and not (self.target or self.place)

    def _ask_for_target(self, world: VernWorld, spell: Spell, unknowns: Unknowns) -> None:
        if self._is_aimless(spell) and not self.override:
            sheet = world.characters[self.actor]
            rest = turns.others(world, sheet)
            foes = turns.targets(world, sheet) or [each for each in rest if not each.out]
            if likely := [sheet, *rest] if spell.healing or spell.helpful else foes:
                unknowns.pick("target", msg("Who is the target?"), as_options(likely))
            else:
                unknowns.text("place", msg("Where does it land?"))

    def _admit(self, world: VernWorld, sheet: VernCharacter, spell: Spell) -> None:
        fault = msg("{spell} needs a target or a place. Name one.", spell=spell.name)
        self.require(not self._is_aimless(spell), fault, "target")
        if spell.damage or (spell.gives and not spell.helpful) or spell.time == "round":
            self._require_joined(world, sheet, self.target)

    def _play(self, world: VernWorld, run: Run, plan: SpellPlan) -> None:
        spell = plan.spell and plan.spell.model_copy(update={"tier": plan.tier})
        play_spell(Table(world, run, self.actor, Declaration(action="cast", spell=spell)), plan, self.place)


class CastSpell(_Magic, Cast):
    """Casts a spell. Without one it is the one declared, or else a bare test at `tier`."""

    player_fields: ClassVar[frozenset[str] | None] = frozenset({"spell", "target", "place"})
    spell: Annotated[str | None, Ask(msg("Spell"))] = None

    def plan_from(self, world: VernWorld, unknowns: Unknowns) -> SpellPlan:
        sheet = world.characters[self.actor]
        if not (self.spell or "tier" in self.model_fields_set or declared_by(world, sheet)):
            known = {each.id: verbatim(each.name) for each in sheet.spells}
            if not self.target:
                unknowns.pick("spell", msg("Which spell?"), known | {BLANK: msg("None, only the test")})
            elif len(known) > 1:
                unknowns.pick("spell", msg("Which spell?"), known)
        spell = self._spell(world, sheet)
        waits = takes_a_round(spell) and sheet.id in world.get(FightState).fighters
        if spell and not waits:
            self._ask_for_target(world, spell, unknowns)
        return self._planned(world, spell, self._own("tier", None))._replace(waits=waits)

    def carry_out(self, world: VernWorld, run: Run, plan: SpellPlan) -> None:
        sheet, spell = world.characters[self.actor], plan.spell
        self._take_turn(world, sheet, Declaration(action="cast", spell=spell))
        self._require_allowed(plan.forbidden)
        if spell:
            run.emit(SpellCast(sheet.name, spell.name))
            run.data.update(_no_effect(spell))
            if plan.waits:
                self._admit_slow(world, spell)
            else:
                self._admit(world, sheet, spell)
        self._play(world, run, plan)

    def _admit_slow(self, world: VernWorld, spell: Spell) -> None:
        sheet, fight = world.characters[self.actor], world.get(FightState)
        if sheet.id not in fight.fighters:
            raise RuleError(msg("{name} is not in the fight.", name=sheet.name), "actor")
        if self.target or self.place:
            fault = msg("{spell} takes 1 Runde. Choose its target when it is released.", spell=spell.name)
            raise RuleError(fault, "target")

    def _spell(self, world: VernWorld, sheet: VernCharacter) -> Spell | None:
        declared = declared_by(world, sheet)
        if declared and declared.spell and (self.spell is None or named([declared.spell], self.spell)):
            return declared.spell
        aimed = "target" in self.model_fields_set
        return chosen_spell(self, world, sheet, self.spell) if self.spell or aimed else None


class Release(_Magic):
    """Lets the caster's oldest pending spell land. After the fight it can be done at any time."""

    id = "release"
    title = msg("Release a pending spell")
    aliases = ("utløs",)
    player_fields = frozenset({"target", "place", "dismiss"})
    dismiss: Annotated[bool, Ask(msg("Let it go without effect"), rare=True)] = False

    def plan_from(self, world: VernWorld, unknowns: Unknowns) -> SpellPlan:
        pending = self._pending(world)
        if not self.dismiss:
            self._ask_for_target(world, pending.spell, unknowns)
        return self._planned(world, pending.spell, tested=pending.tested)

    def carry_out(self, world: VernWorld, run: Run, plan: SpellPlan) -> None:
        sheet, fight = world.characters[self.actor], world.get(FightState)
        pending = self._pending(world, plan.spell)
        spell = pending.spell
        if sheet.id in fight.fighters and not self.dismiss:
            due = any(turn.who is sheet and turn.command == "release" for turn in turns.turns_now(world))
            cause = msg("{spell} lands in the Magi of round {round}.", spell=spell.name, round=pending.due)
            self._require_now(due, world, sheet, cause)
            fight.begun |= fight.closed and not sheet.hidden
        fight.queue.remove(pending)
        if self.dismiss:
            run.emit(SpellLost(sheet.name, spell.name))
            return
        self._admit(world, sheet, spell)
        run.emit(SpellReleased(sheet.name, spell.name))
        run.data.update(_no_effect(spell), success=True)
        self._play(world, run, plan)

    def _pending(self, world: VernWorld, spell: Spell | None = None) -> PendingSpell:
        for pending in world.get(FightState).queue:
            if pending.caster == self.actor and spell in (None, pending.spell):
                return pending
        sheet = world.characters[self.actor]
        cause = msg("{name} has no spell pending.", name=sheet.name)
        raise RuleError(sentences([cause, turns.state_for(world, sheet)]), "actor")
