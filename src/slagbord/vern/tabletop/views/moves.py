"""Lists what a character can do now, as commands that are ready to give."""

from functools import lru_cache

from slagbord.core.combat.positions import Positions
from slagbord.core.model import Model, Text
from slagbord.messages import Message, msg
from slagbord.vern.rules.gear import trait_effects
from slagbord.vern.sheet.character import VernCharacter, weapon_text
from slagbord.vern.sheet.grip import weapons_in_order
from slagbord.vern.sheet.items import OwnedWeapon
from slagbord.vern.tabletop.command import declared_by
from slagbord.vern.tabletop.procedures import turns
from slagbord.vern.tabletop.state.fight import Declaration, FightState, VernWorld


class ActionButton(Model):
    """`fields` go to the command. With `asks`, there is more to choose before it is played."""

    command: str
    label: Text
    hint: Text | None = None
    fields: dict[str, str | bool]
    asks: bool = False


@lru_cache(maxsize=1)
def turns_due(world: VernWorld) -> dict[str, list[turns.Turn]]:
    """Give the turns by character id. A view's world never changes, so this is worked out once for all."""
    due: dict[str, list[turns.Turn]] = {}
    for turn in turns.turns_now(world):
        due.setdefault(turn.who.id, []).append(turn)
    return due


def may_correct(world: VernWorld, sheet: VernCharacter) -> bool:
    declared = declared_by(world, sheet)
    return bool(
        declared and declared.action != "sustain" and not sheet.out and not world.get(FightState).begun
    )


def declarations(
    world: VernWorld, sheet: VernCharacter, *, correct: bool = False
) -> tuple[ActionButton, ...]:
    """List what may be declared. The weapon in hand comes first. An Allsidig one is offered in both grips.

    Weapons that are alike in every way are offered once.
    """
    rules, moves = world.rules, []
    order = {item.id: place for place, item in enumerate(weapons_in_order(rules, sheet))}
    possible = turns.may_declare(world, sheet)
    offered: list[object] = []
    for declared in sorted(possible, key=lambda each: order.get(each.weapon or "", len(order))):
        fields: dict[str, str | bool] = {"actor": sheet.id, "action": declared.check or declared.action}
        if correct:
            fields["correct"] = True
        if declared.spell:
            fields["spell"] = declared.spell.id
        if item := turns.implement(sheet, declared):
            fields["weapon"] = item.id
            alike = declared.model_copy(update={"weapon": None}), item.model_dump(exclude={"id", "serial"})
            if alike in offered:
                continue
            offered.append(alike)
        if item and declared.action == "attack" and trait_effects(rules, item.new(rules), "versatile"):
            for both in (declared.two_handed, not declared.two_handed):
                grip = declared.model_copy(update={"two_handed": both})
                moves.append(_declaring(world, sheet, grip, fields | {"two_handed": both}))
        else:
            moves.append(_declaring(world, sheet, declared, fields))
    return tuple(moves)


def _declaring(
    world: VernWorld, sheet: VernCharacter, declared: Declaration, fields: dict[str, str | bool]
) -> ActionButton:
    when: Message = turns.PHASES[turns.phase_of(world.rules, sheet, declared)]
    if declared.action == "wait":
        when = msg("Nothing this round")
    elif declared.spell and declared.spell.time == "round":
        when = msg("Magi, lands next round")
    if (item := turns.implement(sheet, declared)) and _has_unlike_namesake(world, sheet, item):
        when = msg("{item} ({state})", item=when, state=weapon_text(item, world.rules))
    label = turns.worded(world.rules, sheet, declared)
    return ActionButton(
        command="declare",
        label=label,
        hint=when,
        fields=fields,
        asks=declared.action == "other" and not declared.check,
    )


def _has_unlike_namesake(world: VernWorld, sheet: VernCharacter, item: OwnedWeapon) -> bool:
    rules, weapon = world.rules, item.now(world.rules)
    others = (each.now(rules) for each in sheet.weapons if each is not item)
    return any(each.name == weapon.name and each != weapon for each in others)


def actions(world: VernWorld, sheet: VernCharacter) -> tuple[ActionButton, ...]:
    """Offer to carry out what was declared, to release a spell that is due, and to move first."""
    buttons = tuple(
        ActionButton(
            command=turn.command,
            label=turn.what,
            hint=turns.PHASES[turn.phase],
            fields={"actor": sheet.id},
            asks=turn.command not in ("reload", "pick-up"),
        )
        for turn in turns_due(world).get(sheet.id, ())
        if turn.command != "declare"
    )
    if not buttons or world.get(Positions).of(sheet.id) is None:
        return buttons
    if not (left := turns.steps_left(world, sheet)):
        return buttons
    hint = msg("{steps} Skritt left", steps=left)
    move = ActionButton(
        command="move", label=msg("Move along the line"), hint=hint, fields={"actor": sheet.id}, asks=True
    )
    return (*buttons, move)


def is_to_declare(world: VernWorld, sheet: VernCharacter) -> bool:
    return any(turn.command == "declare" for turn in turns_due(world).get(sheet.id, ()))
