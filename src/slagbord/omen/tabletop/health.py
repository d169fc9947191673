"""Deals damage and heals by hand."""

from typing import Annotated

from pydantic import Field

from slagbord.core.actions.inputs import Ask
from slagbord.core.actions.run import Run
from slagbord.errors import InputError, RuleError
from slagbord.messages import msg
from slagbord.omen.narration.health import DoseEnded
from slagbord.omen.rules.damage import split
from slagbord.omen.sheet.character import OmenWorld
from slagbord.omen.tabletop.command import OmenCommand
from slagbord.omen.tabletop.procedures.harm import heal, hurt

_POINTS = Field(ge=0, le=100_000)


class Damage(OmenCommand):
    id = "damage"
    title = msg("Deal damage")
    aliases = ("Skada",)
    actor: Annotated[str, Ask(msg("Who is hurt"), character=True)]
    amount: Annotated[int, Ask(msg("Påfrestning, to be split")), _POINTS] = 0
    damage: Annotated[int, Ask(msg("Skada alone")), _POINTS] = 0
    fatigue: Annotated[int, Ask(msg("Utmattning alone")), _POINTS] = 0
    poison: Annotated[bool, Ask(msg("The Skada comes from Gift"), rare=True)] = False
    bleeding: Annotated[str | None, Ask(msg("Blodförlust"), table="bleedings")] = None

    def act(self, world: OmenWorld, run: Run) -> None:
        if not (self.amount or self.damage or self.fatigue or self.bleeding):
            raise InputError(msg("Give an amount, Skada, Utmattning or Blodförlust."), "amount")
        victim, (damage, fatigue) = world.characters[self.actor], split(self.amount)
        if self.bleeding:
            victim.bleeding += world.rules.tables.bleedings[self.bleeding].damage
        hurt(world.rules, victim, damage + self.damage, fatigue + self.fatigue, poison=self.poison)


class Heal(OmenCommand):
    id = "heal"
    title = msg("Heal")
    aliases = ("Hela",)
    actor: Annotated[str, Ask(msg("Who is healed"), character=True)]
    amount: Annotated[int, Ask(msg("Påfrestning, Skada first")), _POINTS] = 0
    damage: Annotated[int, Ask(msg("Skada alone")), _POINTS] = 0
    fatigue: Annotated[int, Ask(msg("Utmattning alone")), _POINTS] = 0
    bleeding: Annotated[bool, Ask(msg("Stop all Blodförlust"))] = False
    end_dose: Annotated[str | None, Ask(msg("End the effect of"), table="extracts", rare=True)] = None
    fully: Annotated[bool, Ask(msg("Heal everything"))] = False

    def act(self, world: OmenWorld, run: Run) -> None:
        patient = world.characters[self.actor]
        before = patient.model_copy(deep=True)
        heal(patient, self.amount + self.damage, max(0, self.amount - patient.damage) + self.fatigue)
        if self.fully:
            heal(patient, patient.damage, patient.fatigue)
            patient.sleep.missed = patient.sleep.stiffness = patient.sleep.awake = 0
        if self.bleeding or self.fully:
            patient.bleeding, patient.treatment = 0, None
        patient.doses = [
            each
            for each in patient.doses
            if each.extract != self.end_dose and not (self.fully and each.harms)
        ]
        if len(patient.doses) < len(before.doses):
            run.emit(DoseEnded(patient.name))
        if patient == before:
            raise RuleError(
                msg("That would heal nothing of {name}. Give what to heal.", name=patient.name), "amount"
            )
