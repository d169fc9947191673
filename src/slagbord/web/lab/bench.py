"""What the lab's page offers: the open campaign's characters and rulings, or a game's own."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple
from urllib.parse import urlencode

from starlette.datastructures import FormData

from slagbord import catalog
from slagbord.balance import DEFAULT_FIGHTS
from slagbord.core.actions.inputs import Prompt
from slagbord.core.combat.arena import Axis, AxisValue, TableValue
from slagbord.core.game import Game
from slagbord.core.probes import Rehearsal
from slagbord.core.rules.rulings import Rules
from slagbord.core.state.documents import Character
from slagbord.errors import SlagbordError, unknown
from slagbord.lab.audit import topics_of
from slagbord.lab.compare.checks import prompt_variable
from slagbord.lab.compare.fights import axis_variables, tactic_variables
from slagbord.lab.compare.sheets import SECOND, sheet_keys
from slagbord.lab.compare.variants import RULES, Variable
from slagbord.lab.matrix import duel_tactics
from slagbord.messages import Argument, Message, msg
from slagbord.text.sorting import name_order
from slagbord.web.forms import blank_form
from slagbord.web.server_state import ServerState

CAMPAIGN = "campaign"
IN_TABLES = "in-tables"
_IN_RULES = "rules:"
RULING, TACTIC = "ruling.", "tactic."

Setting = tuple[str, Message, list[tuple[str, Message]], str]
"""A ruling or a tactic: its id, its title, its options with their meanings, and the one in force."""


class Kind(NamedTuple):
    title: Message
    text: Message


KINDS = {
    "duel": Kind(msg("Duel"), msg("One against one, solved exactly.")),
    "fight": Kind(msg("Fight"), msg("Two sides, played many times over.")),
    "tournament": Kind(msg("Tournament"), msg("Everyone against everyone, solved exactly.")),
    "compare": Kind(msg("Compare"), msg("What changes with a ruling, a tactic or a value.")),
    "even": Kind(msg("Make it even"), msg("The value that comes nearest to an even duel.")),
    "matrix": Kind(msg("Tactic against tactic"), msg("A duel for every pair of options.")),
    "audit": Kind(msg("Audit"), msg("What is dominated, cannot hurt or never pays.")),
}


@dataclass(frozen=True)
class Bench:
    """What the lab's page works on.

    `source` is a game's id, for its demo characters and default rulings, or `CAMPAIGN`.
    """

    source: str
    kind: str
    subject: str
    has_campaign: bool
    game: Game[Any]
    rules: Rules[Any]
    characters: list[Character]
    default_fights = DEFAULT_FIGHTS

    @staticmethod
    def of(server_state: ServerState, source: str, kind: str, subject: str) -> "Bench":
        if kind not in KINDS:
            raise unknown(msg("Kind of job"), kind, KINDS)
        campaign = server_state.campaign
        if campaign and source in ("", CAMPAIGN):
            source, game = CAMPAIGN, campaign.game
            world = campaign.world()
            world.call_in(*world.absent)
            rules, by_id = game.arena.from_campaign(world)
            cast = list(by_id.values())
        else:
            game = catalog.game(source or catalog.GAME_IDS[0])
            source, house = game.id, server_state.house_rules
            rules = house.rules(game.id) if house else game.rules()
            cast = _demo_cast(game, rules)
        in_rules = (
            game.tabletop.sheet.from_sheet(each, rules.fresh())
            for each in game.tabletop.forms.sheets_in(rules).values()
        )
        for name, monster in {each.name: each for each in in_rules}.items():
            if all(each.name != name for each in cast):
                cast.append(monster.model_copy(update={"id": _IN_RULES + name}))
        if subject not in ("fight", "tournament", *game.actions(rules)):
            subject = "duel"
        cast.sort(key=lambda each: (not each.is_pc, name_order(each.name)))
        return Bench(source, kind, subject, campaign is not None, game, rules, cast)

    @property
    def question(self) -> str:
        """Return what is asked: a duel, a fight, a tournament, an audit, or the id of a roll."""
        return {"compare": self.subject, "even": "duel", "matrix": "duel"}.get(self.kind, self.kind)

    def place(self, **changes: str) -> str:
        return urlencode({"kind": self.kind, "game": self.source, "subject": self.subject} | changes)

    def link(self, **changes: str) -> str:
        return f"/lab?{self.place(**changes)}"

    @property
    def sources(self) -> list[tuple[str, Message]]:
        own = [(CAMPAIGN, msg("This campaign"))] if self.has_campaign else []
        return own + [(each.id, msg("{game}: demo and defaults", game=each.name)) for each in catalog.games()]

    @property
    def subjects(self) -> list[tuple[str, Message]]:
        rolls = [(key, each.heading(self.rules).title) for key, each in self.game.actions(self.rules).items()]
        return [*((key, KINDS[key].title) for key in ("duel", "fight", "tournament")), *rolls]

    @property
    def present(self) -> list[Character]:
        """List those who count without being picked."""
        return [each for each in self.characters if not each.absent]

    @property
    def names(self) -> list[tuple[str, str]]:
        return [(each.id, each.name) for each in self.characters]

    @property
    def rivals(self) -> tuple[str, str]:
        ids = [each.id for each in self.characters] or [""]
        return ids[0], next((each.id for each in self.characters if not each.is_pc), ids[-1])

    @property
    def sides(self) -> tuple[list[str], list[str]]:
        """Return the ids on each side of the fight that is offered. Neither is empty, if anyone is there."""
        party = [each.id for each in self.characters if each.is_pc]
        foes = [
            each.id
            for each in self.characters
            if not (each.is_pc or each.hidden or each.id.startswith(_IN_RULES))
        ]
        first, second = self.rivals
        if party and foes:
            return party, foes
        return [each for each in party if each != second] or [first], [second]

    @property
    def axes(self) -> list[tuple[str, Axis, Sequence[AxisValue]]]:
        usual = self.game.arena.grid(self.rules)
        return [(key, axis, usual[key]) for key, axis in self.game.arena.axes(self.rules).items()]

    @property
    def duel_tactics(self) -> list[tuple[str, Message]]:
        return [(key, each.label) for key, each in duel_tactics(self.game).items()]

    @property
    def topics(self) -> list[tuple[str, Message]]:
        return [(key, topic.question) for key, topic in topics_of(self.game).items()]

    @cached_property
    def prompts(self) -> list[Prompt]:
        action = self.game.actions(self.rules).get(self.question)
        return [each for each in action.prompts(self.rules) if each.ask.offered] if action else []

    @property
    def blank_form(self) -> FormData:
        return blank_form(self.prompts)

    @property
    def variables(self) -> list[tuple[Message, dict[str, Variable]]]:
        """List what can be varied, in groups. To make a duel even, the sheets' values come first."""
        rulings = {key: Variable(row.title, row.options) for key, row in self.rules.tables.rulings.items()}
        tactics = tactic_variables(self.game, duel=self.question != "fight") if self._tactics else {}
        rules = {IN_TABLES: Variable(msg("A value in the tables")), RULES: Variable(msg("Other house rules"))}
        groups = [(msg("Rulings"), rulings), (msg("Tactics"), tactics), (msg("House rules"), rules)]
        if self.kind == "even":
            del rules[RULES]
            return [*self._values, *groups]
        return [*groups, *self._values]

    @property
    def table_values(self) -> dict[Argument, list[TableValue]]:
        groups: dict[Argument, list[TableValue]] = {}
        for each in self.game.arena.table_values(self.rules):
            groups.setdefault(each.group, []).append(each)
        return groups

    @property
    def _values(self) -> list[tuple[Message, dict[str, Variable]]]:
        if self.question == "tournament":
            return [(msg("Values"), axis_variables(self.game, self.rules, {}))]
        if self.question not in ("duel", "fight"):
            return [(msg("Values"), {each.name: prompt_variable(each) for each in self.prompts})]
        forms, fields = self.game.tabletop.forms, self.game.tabletop.sheet.model_fields
        labels = forms.labels_of(self.rules)
        keys = [
            key
            for key in sheet_keys(self.game)
            if key in labels and (fields[key].annotation is int or key in forms.gear_lists)
        ]
        titles = [msg("Side {number}", number=number) for number in (1, 2)]
        if self.question == "duel":
            titles = [msg("First duellist"), msg("Second duellist")]
        return [
            (
                title,
                {
                    prefix + key: Variable(msg("{label}: {value}", label=title, value=labels[key]))
                    for key in keys
                },
            )
            for title, prefix in zip(titles, ("", SECOND), strict=True)
        ]

    @property
    def settings(self) -> list[tuple[Message, str, list[Setting]]]:
        rulings = [
            (key, row.title, list(row.options.items()), self.rules.option(key))
            for key, row in self.rules.tables.rulings.items()
        ]
        return [(msg("Tactics"), TACTIC, self._tactics), (msg("Try other rulings"), RULING, rulings)]

    @property
    def _tactics(self) -> list[Setting]:
        if self.question not in ("duel", "fight", "tournament"):
            return []
        tactics = (each for each in self.game.arena.tactics if each.in_duels or self.question == "fight")
        # A default can depend on who fights, so it is left to the lab.
        return [(each.id, each.label, [("", msg("As usual")), *each.options.items()], "") for each in tactics]


def _demo_cast(game: Game[Any], rules: Rules[Any]) -> list[Character]:
    """Set up the game's demo, since that is what gives it its foes and spells."""
    demo = game.tabletop.demo()
    rehearsal = Rehearsal(rules.fresh(), game.tabletop, *demo.sheets)
    for command in demo.setup:
        # House rules may have taken away what a step needs.
        with suppress(SlagbordError):
            rehearsal.do(command)
    cast = game.arena.from_campaign(rehearsal.world)[1].values()
    return [each.model_copy(update={"id": str(number)}) for number, each in enumerate(cast)]
