"""What the lab's page offers: the open campaign's characters and rulings, or a game's own."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple
from urllib.parse import urlencode

from starlette.datastructures import FormData

from slagbord import catalog
from slagbord.balance import DEFAULT_FIGHTS
from slagbord.core.actions.inputs import Prompt
from slagbord.core.game import Game
from slagbord.core.rules.rulings import Rules
from slagbord.core.state.documents import Character
from slagbord.errors import unknown
from slagbord.lab.audit import topics_of
from slagbord.lab.compare.sheets import sheet_keys
from slagbord.messages import Message, msg
from slagbord.text.sorting import name_order
from slagbord.web.forms import blank_form
from slagbord.web.server_state import ServerState

CAMPAIGN = "campaign"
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
            rules, by_id = game.arena.from_campaign(campaign.world())
            cast = list(by_id.values())
        else:
            game = catalog.game(source or catalog.GAME_IDS[0])
            source, rules, tabletop = (
                game.id,
                server_state.house_rules.rules(game.id) if server_state.house_rules else game.rules(),
                game.tabletop,
            )
            cast = [tabletop.sheet.from_sheet(sheet, rules.fresh()) for sheet in tabletop.demo().sheets]
            for number, character in enumerate(cast):
                character.id = str(number)
        in_rules = (
            game.tabletop.sheet.from_sheet(each, rules.fresh())
            for each in game.tabletop.forms.sheets_in(rules).values()
        )
        for name, monster in {each.name: each for each in in_rules}.items():
            if all(each.name != name for each in cast):
                cast.append(monster.model_copy(update={"id": f"rules:{name}"}))
        if subject not in ("tournament", *game.actions(rules)):
            subject = "duel"
        cast.sort(key=lambda each: (not each.is_pc, name_order(each.name)))
        return Bench(source, kind, subject, campaign is not None, game, rules, cast)

    @property
    def question(self) -> str:
        """Return what is asked: a kind of job other than a comparison, or the id of a roll."""
        return self.subject if self.kind == "compare" else self.kind

    def link(self, **changes: str) -> str:
        return "/lab?" + urlencode(
            {"kind": self.kind, "game": self.source, "subject": self.subject} | changes
        )

    @property
    def sources(self) -> list[tuple[str, Message]]:
        own = [(CAMPAIGN, msg("This campaign"))] if self.has_campaign else []
        return own + [(each.id, msg("{game}: demo and defaults", game=each.name)) for each in catalog.games()]

    @property
    def subjects(self) -> list[tuple[str, Message]]:
        rolls = [(key, each.heading(self.rules).title) for key, each in self.game.actions(self.rules).items()]
        return [*((key, KINDS[key].title) for key in ("duel", "tournament")), *rolls]

    @property
    def names(self) -> list[tuple[str, str]]:
        return [(each.id, each.name) for each in self.characters]

    @property
    def rivals(self) -> tuple[str, str]:
        ids = [each.id for each in self.characters] or [""]
        return ids[0], next((each.id for each in self.characters if not each.is_pc), ids[-1])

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
    def variables(self) -> list[tuple[Message, dict[str, Message]]]:
        values = {each.name: each.ask.label for each in self.prompts}
        if self.question == "duel":
            labels = self.game.tabletop.forms.labels_of(self.rules)
            values = {key: labels[key] for key in sheet_keys(self.game) if key in labels}
        return [
            (msg("Rulings"), {key: row.title for key, row in self.rules.tables.rulings.items()}),
            (msg("Tactics"), {key: title for key, title, _, _ in self._tactics}),
            (msg("Values"), values),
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
        return [(each.id, each.label, list(each.options.items()), each.default) for each in tactics]
