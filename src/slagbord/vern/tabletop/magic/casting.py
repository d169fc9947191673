"""Casting a Manekunst, and releasing one that took 1 Runde."""

from typing import Annotated, ClassVar

from pydantic import Field

from slagbord.core.actions.inputs import Ask
from slagbord.core.actions.odds import Measure
from slagbord.core.actions.report import Line
from slagbord.core.actions.run import Run
from slagbord.core.state.commands import Actor
from slagbord.dice.distribution import Distribution
from slagbord.dice.source import Purpose
from slagbord.errors import InputError, RuleError, unknown
from slagbord.messages import msg, sentences
from slagbord.vern.rolls.trials import Cast, trial_odds
from slagbord.vern.rules.tables import VernRules
from slagbord.vern.rules.trials import Trial, casting_trial
from slagbord.vern.sheet.character import VernCharacter
from slagbord.vern.sheet.spells import Spell, named
from slagbord.vern.tabletop.command import Names, Ruled, VernCommand, declared_by, difficulty_known, make_test
from slagbord.vern.tabletop.procedures import turns
from slagbord.vern.tabletop.procedures.spell_effects import land, spell_odds
from slagbord.vern.tabletop.state.fight import Declaration, FightState, PendingSpell, VernWorld
from slagbord.vern.tabletop.state.library import completed, spells_of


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
    """The keys of a result, until the spell lands."""
    return {key: 0 for key in ("damage", "healing") if getattr(spell, key)}


class _Magic(VernCommand):
    actor: Actor
    target: Annotated[Names, Ask(msg("Targets"), character=True)] = ()
    place: Annotated[str, Ask(msg("Where it lands")), Field(max_length=200)] = ""
    result: Ruled = None

    def _casting(self, rules: VernRules, sheet: VernCharacter, tier: int) -> Trial:
        causes = self._causes(rules, sheet)
        return casting_trial(
            rules, Purpose("casting", msg("Casting")), self._own("resonance", sheet.resonance), tier, causes
        )

    def _certain(self, sheet: VernCharacter) -> bool:
        """Monsters make no tests."""
        return sheet.kind == "monster" and self.result is None

    def _works(self, rules: VernRules, run: Run, sheet: VernCharacter, tier: int) -> bool:
        verdicts = msg("The spell works"), msg("The spell fails")
        if not self._certain(sheet):
            with difficulty_known(run, sheet.is_pc and not self.model_fields_set & {"hide", "tier"}):
                return make_test(rules, run, sheet, self._casting(rules, sheet, tier), verdicts, self.result)
        run.say("verdict", verdicts[0])
        run.data.update(total=None, success=True, difficulty=None)
        return True

    def _compute_odds(
        self, world: VernWorld, spell: Spell | None, tier: int, tested: bool
    ) -> tuple[list[Line], list[Measure]]:
        rules, sheet = world.rules, world.characters[self.actor]
        lines: list[Line] = []
        if tested or self.result or self._certain(sheet):
            sure = Distribution({self.result != "failure": 1})
            measures = [Measure(("success",), msg("Success"), sure, yes_or_no=True)]
        else:
            lines, measures = trial_odds(rules, self._casting(rules, sheet, tier))
        if spell:
            targets = [world.characters[key] for key in self.target]
            measures += spell_odds(rules, spell, targets, measures[0].distribution)
        return lines, measures

    def _targets(self, world: VernWorld, spell: Spell) -> list[VernCharacter]:
        aimless = (spell.damage or spell.healing) and not (self.target or self.place)
        self.require(
            not aimless, msg("{spell} needs a target or a place. Name one.", spell=spell.name), "target"
        )
        return turns.by_name(world.characters[key] for key in self.target)


class CastSpell(_Magic, Cast):
    """Without a spell it is the one declared, or else a bare test at `tier`."""

    player_fields: ClassVar[frozenset[str] | None] = frozenset({"spell", "target", "place"})
    spell: Annotated[str | None, Ask(msg("Spell"))] = None

    def play(self, world: VernWorld, run: Run) -> None:
        rules, sheet, fight = world.rules, world.characters[self.actor], world.get(FightState)
        spell = self._spell(world, sheet)
        self._take_turn(world, sheet, Declaration(action="cast", spell=spell))
        tier = self._tier(spell)
        if spell is None:
            self._works(rules, run, sheet, tier)
            return
        run.say("outcome", msg("{name} casts {spell}.", name=sheet.name, spell=spell.name))
        run.data.update(_no_effect(spell))
        if spell.time != "round" or sheet.id not in fight.fighters:
            targets = self._targets(world, spell)
            if self._works(rules, run, sheet, tier):
                land(world, run, sheet, spell, targets, self.place)
            return
        if self.target or self.place:
            fault = msg("{spell} takes 1 Runde. Choose its target when it is released.", spell=spell.name)
            raise RuleError(fault, "target")
        tested = bool(self.result) or rules.ruling("slow-spell-roll") == "at-casting"
        if not tested or self._works(rules, run, sheet, tier):
            spell, due = spell.model_copy(update={"tier": tier}), fight.round + 1
            fight.queue.append(PendingSpell(caster=sheet.id, spell=spell, due=due, tested=tested))
            text = msg(
                "{spell} is pending, and lands in the Magi of round {round}.", spell=spell.name, round=due
            )
            run.say("change", text, audience=sheet.audience)

    def preview(self, world: VernWorld) -> tuple[list[Line], list[Measure]]:
        spell = self._spell(world, world.characters[self.actor])
        return self._compute_odds(world, spell, self._tier(spell), tested=False)

    def _tier(self, spell: Spell | None) -> int:
        return self._own("tier", (spell and spell.tier) or 1)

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

    def play(self, world: VernWorld, run: Run) -> None:
        sheet, fight = world.characters[self.actor], world.get(FightState)
        pending = self._pending(world, sheet)
        if sheet.id in fight.fighters and not self.dismiss:
            due = any(turn.who is sheet and turn.command == "release" for turn in turns.turns_now(world))
            cause = msg(
                "{spell} lands in the Magi of round {round}.", spell=pending.spell.name, round=pending.due
            )
            self._require_now(due, world, sheet, cause)
            fight.begun = fight.closed
        fight.queue.remove(pending)
        if self.dismiss:
            run.say("change", msg("{spell} is lost.", spell=pending.spell.name), audience=sheet.audience)
            return
        targets = self._targets(world, pending.spell)
        run.say("outcome", msg("{name} releases {spell}.", name=sheet.name, spell=pending.spell.name))
        run.data.update(_no_effect(pending.spell), success=True)
        if (pending.tested and not self.result) or self._works(
            world.rules, run, sheet, pending.spell.tier or 1
        ):
            land(world, run, sheet, pending.spell, targets, self.place)

    def preview(self, world: VernWorld) -> tuple[list[Line], list[Measure]]:
        sheet = world.characters[self.actor]
        pending = self._pending(world, sheet)
        return self._compute_odds(world, pending.spell, pending.spell.tier or 1, pending.tested)

    @staticmethod
    def _pending(world: VernWorld, sheet: VernCharacter) -> PendingSpell:
        for caster, pending in turns.spell_queue(world):
            if caster is sheet:
                return pending
        cause = msg("{name} has no spell pending.", name=sheet.name)
        raise RuleError(sentences([cause, turns.state_of_play(world, for_players=sheet.is_pc)]), "actor")
