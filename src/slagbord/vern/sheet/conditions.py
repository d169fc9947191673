"""Reads a sheet's conditions as the rules need them."""

from slagbord.core.rules.tables import lookup
from slagbord.core.state.documents import ConditionTerm
from slagbord.vern.rules.conditions import Conditions, Held, can_hold
from slagbord.vern.rules.subjects import SHAKEN
from slagbord.vern.rules.tables import VernRules
from slagbord.vern.sheet.character import VernCharacter


def conditions_of(rules: VernRules, sheet: VernCharacter) -> Conditions:
    """List the conditions that have a row. The sheet's key `shaken` holds the one that Rystende gives."""
    if not (sheet.conditions or sheet.shaken):
        return ()
    found = []
    for name in sheet.conditions:
        if row := lookup(rules.tables.conditions, name):
            terms = sheet.terms_of(name) or [ConditionTerm(name=name)]
            counted = terms if row.stacks else [min(terms, key=lambda each: each.secret)]
            found += [Held(row.id, term.rounds, term.secret) for term in counted]
    if sheet.shaken and all(each.id != SHAKEN for each in found):
        found.append(Held(SHAKEN))
    return tuple(each for each in found if can_hold(rules, each.id, sheet.kind == "monster"))
