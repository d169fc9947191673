"""A fight in which everyone swings their fists once a round."""

from collections.abc import Mapping

from slagbord.brawl.blows import BrawlTables, Plan, plan_blow, roll_blow
from slagbord.brawl.tabletop import Sheet
from slagbord.core.combat.arena import LINE, TARGET, ActionResult, Arena, Entrant, FightAction, FightModel
from slagbord.core.rules.rulings import Rules
from slagbord.dice.distribution import Distribution
from slagbord.dice.enumerating import exact


class BrawlFightModel(FightModel[Sheet, Plan]):
    """Nothing but Grit changes, and the lab keeps that, so a fighter's state is the plan of its blow."""

    phases = (("strike",),)
    by_side = ordered_once = True

    def __init__(self, rules: Rules[BrawlTables]) -> None:
        super().__init__()
        self._rules = rules

    def enter(self, character: Sheet, tactics: Mapping[str, str]) -> Entrant[Plan]:
        plan = plan_blow(self._rules, "fist", character.skill)
        return Entrant(plan, character.grit, offence=plan, defence=plan)

    def independent(self, one: Plan, other: Plan) -> bool:
        return True

    def action(self, state: Plan, step: str, crowded: bool) -> FightAction:
        return FightAction(state, "near")

    def front(self, state: Plan) -> tuple[()]:
        return ()

    def results(self, what: Plan, front: object) -> Distribution[ActionResult]:
        return exact(roll_blow, what).map(ActionResult)

    def after_action(self, state: Plan, own: object) -> Plan:
        return state

    def after_blow(self, state: Plan, other: object) -> Plan:
        return state

    def in_front_line(self, state: Plan) -> bool:
        return True


ARENA = Arena(
    BrawlFightModel,
    tactics=(TARGET, LINE),
    grid=lambda rules: {"skill": (0, 1, 2)},
    build=lambda rules, point: Sheet.from_sheet({"name": f"Skill {point['skill']}", **point}, rules),
    from_campaign=lambda world: (world.rules, world.characters),
)
