"""Shows the phase board. Players see the party's declarations, and of the others only who stands."""

from typing import Literal

from pydantic import Field

from slagbord.core.model import Model, Text
from slagbord.core.state.templates import templates_in
from slagbord.messages import Message
from slagbord.vern.sheet.character import VernCharacter
from slagbord.vern.tabletop.procedures import turns
from slagbord.vern.tabletop.scene import scene_facts
from slagbord.vern.tabletop.state.fight import SIDES, Combatant, FightState, Side, VernWorld
from slagbord.vern.tabletop.state.library import library_in
from slagbord.vern.tabletop.views import moves
from slagbord.vern.tabletop.views.moves import ActionButton

Standing = Literal["out", "due", "waiting", "done", "unknown"]
_TRACK: tuple[turns.Phase, ...] = ("declaration", "melee", "ranged", "magic")


class PhaseView(Model):
    id: str
    name: Text
    state: Literal["past", "current", "ahead"]


class Participant(Model):
    """`moves` and `may_correct` are for the game master."""

    id: str
    name: str
    standing: Standing
    declared: Text | None = None
    when: Text | None = None
    moves: tuple[ActionButton, ...] = ()
    may_correct: bool = False
    correctable: bool = Field(False, exclude=True)
    """The same for any seat that knows the declaration."""


class Camp(Model):
    side: Side
    name: Text
    members: tuple[Participant, ...]


class Queued(Model):
    """`due` is 0 once the fight is over."""

    caster: str
    caster_name: str
    spell: str
    due: int


class Stock(Model):
    """What only the game master has to choose from. `undeclared` counts those whom one declaration covers."""

    templates: tuple[str, ...]
    spells: tuple[str, ...]
    bystanders: tuple[str, ...]
    undeclared: int
    scene: tuple[Text, ...] = Field((), exclude=True)


class PhaseBoard(Model):
    """Round 0 is no fight."""

    round: int
    phase: turns.Phase | None
    first: Side | None
    status: Text
    stages: tuple[PhaseView, ...]
    camps: tuple[Camp, ...]
    queue: tuple[Queued, ...]
    stock: Stock | None


def board_view(world: VernWorld, player: str | None) -> PhaseBoard:
    fight, phase = world.get(FightState), turns.phase(world)
    seen = [
        (sheet, part)
        for sheet, part in turns.combatants(world)
        if player in (None, sheet.id) or not sheet.hidden
    ]
    camps = (
        Camp(
            side=side,
            name=SIDES[side],
            members=tuple(_participant(world, *each, player) for each in seen if each[1].side == side),
        )
        for side in ("players", "game-master")
    )
    return PhaseBoard(
        round=fight.round,
        phase=phase,
        first=fight.first,
        status=turns.state_of_play(world, player),
        stages=_stages(phase) if phase else (),
        camps=tuple(camps) if phase else (),
        queue=tuple(
            Queued(caster=caster.id, caster_name=caster.name, spell=pending.spell.name, due=pending.due)
            for caster, pending in turns.spell_queue(world)
            if turns.in_party(caster, player)
        ),
        stock=_stock(world) if player is None else None,
    )


def _stages(phase: turns.Phase) -> tuple[PhaseView, ...]:
    at = -1 if phase == "initiative" else _TRACK.index("declaration" if phase == "now" else phase)
    return tuple(
        PhaseView(
            id=each,
            name=turns.PHASES[each],
            state="past" if place < at else "current" if place == at else "ahead",
        )
        for place, each in enumerate(_TRACK)
    )


def standing_of(world: VernWorld, sheet: VernCharacter, part: Combatant) -> Standing:
    if sheet.id in moves.turns_due(world):
        return "due"
    if sheet.out:
        return "out"
    holding = part.declared and part.declared.action == "sustain"
    return "done" if part.done and not holding else "waiting"


def _participant(world: VernWorld, sheet: VernCharacter, part: Combatant, player: str | None) -> Participant:
    if not turns.in_party(sheet, player):
        return Participant(id=sheet.id, name=sheet.name, standing="out" if sheet.out else "unknown")
    rules, declared, offered = world.rules, part.declared, tuple[ActionButton, ...]()
    if player is None:
        declaring = moves.is_to_declare(world, sheet)
        offered = moves.declarations(world, sheet)[:1] if declaring else moves.actions(world, sheet)
    correctable = moves.may_correct(world, sheet)
    acts = declared and declared.action != "wait"
    return Participant(
        id=sheet.id,
        name=sheet.name,
        standing=standing_of(world, sheet, part),
        declared=turns.worded(rules, sheet, declared) if declared else None,
        when=turns.PHASES[turns.phase_of(rules, sheet, declared)] if declared and acts else None,
        moves=offered,
        may_correct=player is None and correctable,
        correctable=correctable,
    )


def _stock(world: VernWorld) -> Stock:
    library, fighters = library_in(world), world.get(FightState).fighters
    everyone = turns.by_name(world.characters.values())
    return Stock(
        templates=tuple(each.name for each in turns.by_name(templates_in(world))),
        spells=tuple(each.name for each in library.spells),
        bystanders=tuple(each.id for each in everyone if each.id not in fighters and not each.out),
        scene=tuple(fact.value for fact in scene_facts(world) if isinstance(fact.value, Message)),
        undeclared=sum(not each.is_pc and moves.is_to_declare(world, each) for each in everyone),
    )
