"""Tells the state of a fight for `campaign show`, in words and as JSON."""

from typing import Any

from slagbord.core.state.documents import Fact
from slagbord.messages import msg, verbatim
from slagbord.vern.rules.tables import VernRules
from slagbord.vern.sheet.character import VernCharacter
from slagbord.vern.tabletop.procedures import turns
from slagbord.vern.tabletop.state.fight import SIDES, Declaration, FightState, VernWorld


def _implements(rules: VernRules, sheet: VernCharacter, declared: Declaration) -> dict[str, Any]:
    item = turns.implement(sheet, declared)
    return {
        "weapon": item and item.new(rules).name,
        "two_handed": declared.two_handed,
        "spell": declared.spell and declared.spell.name,
        "text": declared.text,
        **({"check": declared.check} if declared.check else {}),
    }


def shown(world: VernWorld) -> dict[str, Any]:
    fight = world.get(FightState)
    queue = [
        {"caster": caster.name, **pending.spell.model_dump(mode="json"), "due": pending.due}
        for caster, pending in turns.spell_queue(world)
    ]
    if not fight.round:
        return {"fight": None, "pending_spells": queue}
    fighters = [
        {
            "name": sheet.name,
            "side": part.side,
            "action": part.declared and part.declared.action,
            "declared": part.declared and _implements(world.rules, sheet, part.declared),
            "done": part.done,
        }
        for sheet, part in turns.combatants(world)
    ]
    due = [{"name": turn.who.name, "command": turn.command} for turn in turns.turns_now(world)]
    state = {"round": fight.round, "phase": turns.phase(world), "first": fight.first}
    return {"fight": state | {"turn": due, "fighters": fighters}, "pending_spells": queue}


def facts(world: VernWorld) -> list[Fact]:
    fight, found = world.get(FightState), []
    if fight.round:
        found.append(Fact(msg("Fight"), turns.state_of_play(world, None)))
    if fight.first:
        found.append(Fact(msg("Initiative"), SIDES[fight.first]))
    for sheet, part in turns.combatants(world):
        if part.declared:
            what = turns.worded(world.rules, sheet, part.declared)
            over = part.done and part.declared.action != "sustain"
            found.append(Fact(verbatim(sheet.name), msg("{action} (over)", action=what) if over else what))
    for caster, pending in turns.spell_queue(world):
        text = msg("{spell}, by {name}", spell=pending.spell.name, name=caster.name)
        if fight.round:
            text = msg("{spell}, lands in round {round}", spell=text, round=pending.due)
        found.append(Fact(msg("Pending spell"), text))
    return found
