"""A tiny game that shares nothing with the real ones, so that the campaign code cannot lean on either."""

from typing import Annotated

from pydantic import Field

from slagbord.core.actions.action import Action
from slagbord.core.actions.events import Event
from slagbord.core.actions.inputs import Ask
from slagbord.core.actions.odds import Measure
from slagbord.core.actions.questions import Decision, Option
from slagbord.core.game import Game
from slagbord.core.model import validated
from slagbord.core.rules.rulings import Rules, Tables
from slagbord.core.rules.tables import Row
from slagbord.core.state.commands import Actor, Command, RollCommand
from slagbord.core.state.documents import Character, Fact, Name, Singleton, Thing, Whole
from slagbord.core.state.tabletop import Demo, Tabletop
from slagbord.core.state.unknowns import BLANK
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


class Twig(Thing):
    name: Name


class Duck(Character):
    feathers: Annotated[Whole, Field(ge=0, le=1000)] = 10
    beak: Annotated[Whole, Field(ge=0, le=1000)] = 9
    pebbles: list[Name] = []
    twigs: list[Twig] = []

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


class Plucked(Event):
    kind, text = "verdict", msg("{count} plucked")
    count: int


class Dived(Event):
    text = msg("{name} is at depth {depth}.")
    name: str
    depth: int


def _peck(rules, run, force):
    total = run.dice.total(2, 6, Purpose("dice", verbatim("Peck"))) + force
    options = tuple(Option(key=key, label=verbatim(key.title())) for key in ("stop", "again"))
    if run.choose(Decision(id="more", prompt=verbatim("Once more?"), options=options)) == "again":
        total += run.dice.total(1, 6, Purpose("dice", verbatim("Second peck")))
    run.data["plucked"] = total = total * (2 if rules.ruling("sting") == "sharp" else 1)
    run.emit(Plucked(total))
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


DEPTHS = {"shallow": verbatim("Shallow"), "deep": verbatim("Deep")}


class Duel(RollCommand):
    """The actor rolls a d20 under its beak, and then the target a d20 and the actor a d6."""

    id = "duel"
    title = verbatim("Duel")
    player_fields = frozenset({"target", "splash"})
    actor: Actor
    target: Annotated[str | None, Ask(verbatim("Target"), character=True)] = None
    difficulty: Annotated[str | None, Ask(verbatim("Depth"), options=DEPTHS)] = None
    splash: Annotated[bool, Ask(verbatim("Splash"))] = False

    def plan_from(self, world, unknowns):
        if self.target is None:
            others = {key: verbatim(each.name) for key, each in world.characters.items() if not each.hidden}
            unknowns.pick("target", verbatim("Whom?"), {**others, BLANK: verbatim("Nobody")})
        if self.difficulty is None:
            unknowns.difficulty(DEPTHS)
        if self.splash:
            unknowns.consent(verbatim("Everyone gets wet."))
        return world.characters[self.actor].beak - 5 * (self.difficulty == "deep")

    def carry_out(self, world, run, plan):
        target = world.characters.get(self.target)
        self.require(target is None or target.feathers, verbatim("Nothing is left to pluck."))
        run.data["under"] = plan
        if run.dice.die(20, Purpose("lunge", verbatim("Lunge"))) > plan:
            run.dice.die(20, Purpose("stumble", verbatim("Stumble")))
        elif target:
            depth = run.dice.die(20, Purpose("dive", verbatim("Dive"), role="target"))
            run.emit(Dived(target.name, depth))
            target.feathers = max(0, target.feathers - run.dice.die(6, Purpose("bite", verbatim("Bite"))))

    def odds_of(self, rules, plan):
        return _with_odds(plan)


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
        commands=lambda rules: {"peck": Peck, "swim": Swim, "duel": Duel},
        shown=lambda world: world.get(Pond).model_dump(),
        facts=lambda world: [
            Fact(verbatim("Swimming"), world.characters[key].name) for key in world.get(Pond).swimmers
        ],
        forget=_forget,
        settle=_settle,
        difficulties=lambda rules: {key: Row(id=key, label=label) for key, label in DEPTHS.items()},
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
