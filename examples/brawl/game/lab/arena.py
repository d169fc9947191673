"""A fight in which everyone swings their fists once a round."""

from collections.abc import Mapping

from slagbord.brawl.blows import BrawlTables, Plan, plan_blow, roll_blow
from slagbord.brawl.tabletop import Sheet
from slagbord.core.arena import LINE, TARGET, Arena, Bout, Deed, Entry, Result
from slagbord.core.rules import Rules
from slagbord.dice.distribution import Distribution
from slagbord.dice.enumerating import exact


class BrawlBout(Bout[Sheet, Plan]):
    """Nothing but Grit changes, and the lab keeps that, so a fighter's state is the plan of its blow."""

    phases = (("strike",),)
    by_side = ordered_once = True

    def __init__(self, rules: Rules[BrawlTables]) -> None:
        super().__init__()
        self._rules = rules

    def enter(self, character: Sheet, tactics: Mapping[str, str]) -> Entry[Plan]:
        plan = plan_blow(self._rules, "fist", character.skill)
        return Entry(plan, character.grit, offence=plan, defence=plan)

    def independent(self, one: Plan, other: Plan) -> bool:
        return True

    def deed(self, state: Plan, step: str, crowded: bool) -> Deed:
        return Deed(state, "near")

    def front(self, state: Plan) -> tuple[()]:
        return ()

    def results(self, what: Plan, front: object) -> Distribution[Result]:
        return exact(roll_blow, what).map(Result)

    def after_deed(self, state: Plan, own: object) -> Plan:
        return state

    def after_blow(self, state: Plan, other: object) -> Plan:
        return state

    def in_front_line(self, state: Plan) -> bool:
        return True


ARENA = Arena(
    BrawlBout,
    tactics=(TARGET, LINE),
    grid=lambda rules: {"skill": (0, 1, 2)},
    build=lambda rules, point: Sheet.from_sheet({"name": f"Skill {point['skill']}", **point}, rules),
    from_campaign=lambda world: (world.rules, world.characters),
)
