"""A tiny game that shares nothing with the real ones, so that the campaign code cannot lean on either."""

from typing import Annotated

from pydantic import Field

from slagbord.core.actions.action import Action
from slagbord.core.actions.inputs import Ask
from slagbord.core.actions.odds import Measure
from slagbord.core.actions.questions import Decision, Option
from slagbord.core.game import Game
from slagbord.core.model import validated
from slagbord.core.rules.rulings import Rules, Tables
from slagbord.core.state.commands import Actor, Command
from slagbord.core.state.documents import Character, Fact, Name, Singleton, Whole
from slagbord.core.state.tabletop import Demo, Tabletop
from slagbord.dice import parse
from slagbord.dice.source import Purpose
from slagbord.messages import msg, verbatim

TABLES = validated(
    Tables,
    {
        "rulings": {"sting": {"reason": "How hard?", "options": {"mild": "As rolled", "sharp": "Doubled"}}},
        "notes": {},
    },
)


class Duck(Character):
    feathers: Annotated[Whole, Field(ge=0, le=1000)] = 10
    beak: Annotated[Whole, Field(ge=0, le=1000)] = 9
    pebbles: list[Name] = []

    @classmethod
    def from_sheet(cls, sheet, rules):
        return validated(cls, sheet)

    def shown(self, rules):
        return self.model_dump(mode="json") | {"bald": self.feathers == 0}

    def facts(self, rules):
        return [Fact(verbatim("Feathers"), self.feathers)]

    def warnings(self, rules):
        return [verbatim("too many feathers")] if self.feathers > 500 else []


class Pond(Singleton):
    key = "pond"
    ripples: Whole = 0
    swimmers: list[str] = []


def _peck(rules, run, force):
    total = run.dice.total(2, 6, Purpose("dice", verbatim("Peck"))) + force
    options = tuple(Option(key=key, label=verbatim(key.title())) for key in ("stop", "again"))
    if run.choose(Decision(id="more", prompt=verbatim("Once more?"), options=options)) == "again":
        total += run.dice.total(1, 6, Purpose("dice", verbatim("Second peck")))
    run.data["plucked"] = total = total * (2 if rules.ruling("sting") == "sharp" else 1)
    run.say("verdict", msg("{count} plucked", count=total))
    return total


def _with_odds(force):
    return [], [Measure(("plucked",), verbatim("Plucked"), parse(f"2d6+{force}").odds())]


Force = Annotated[int, Ask(verbatim("Force")), Field(ge=0, le=9)]


class LonePeck(Action):
    id = "peck"
    title = verbatim("Peck")
    force: Force = 0

    @classmethod
    def default_rules(cls):
        return Rules(TABLES)

    def resolve(self, rules, run):
        return _peck(rules, run, self.force)

    def compute_odds(self, rules):
        return _with_odds(self.force)


class Peck(Command):
    id = "peck"
    title = verbatim("Peck")
    player_fields = frozenset({"target"})
    force: Force = 0
    actor: Actor
    target: Annotated[str, Ask(verbatim("Target"), character=True)]

    def play(self, world, run):
        actor, target = world.characters[self.actor], world.characters[self.target]
        # Changed before the dice and the refusal, which must then leave no trace.
        world.get(Pond).ripples += 1
        self.require(actor.beak > 0, verbatim("The beak is blunt."))
        actor.beak = max(0, actor.beak - 1)
        target.feathers = max(0, target.feathers - _peck(world.rules, run, self.force))
        if target.feathers == 0 and "cold" not in target.conditions:
            target.conditions.append("cold")

    def preview(self, world):
        return _with_odds(self.force)


class Swim(Command):
    id = "swim"
    title = verbatim("Swim")
    actor: Actor

    def play(self, world, run):
        world.get(Pond).swimmers.append(self.actor)


def _forget(world, duck):
    pond = world.get(Pond)
    pond.swimmers = [each for each in pond.swimmers if each != duck.id]


def _settle(world, run):
    pond = world.get(Pond)
    pond.swimmers = [each for each in pond.swimmers if world.characters[each].feathers]


class _Toy(Game):
    tabletop = Tabletop(
        sheet=Duck,
        documents=[Pond],
        commands=lambda rules: {"peck": Peck, "swim": Swim},
        shown=lambda world: world.get(Pond).model_dump(),
        facts=lambda world: [
            Fact(verbatim("Swimming"), world.characters[key].name) for key in world.get(Pond).swimmers
        ],
        forget=_forget,
        settle=_settle,
        demo=lambda: Demo(
            "The pond",
            [{"name": "Åsa", "feathers": 30}, {"name": "Bo", "feathers": 3}],
            [],
            ["peck --actor Åsa --target Bo"],
        ),
    )


TOY = _Toy("toy", "Ducks", lambda: Rules(TABLES), lambda rules: {"peck": LonePeck})


def install(monkeypatch):
    from slagbord import catalog

    real = catalog.game
    monkeypatch.setattr(catalog, "GAME_IDS", (*catalog.GAME_IDS, TOY.id))
    monkeypatch.setattr(catalog, "game", lambda game_id: TOY if game_id == TOY.id else real(game_id))


def duck(campaign, name):
    return campaign.world().find(name)


def state(campaign):
    return campaign.show().to_json()
