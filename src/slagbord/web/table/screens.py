"""How a game's screens plug into the table.

The package `slagbord.web.GAME` holds `SCREENS`, `templates/` (loaded as `GAME/NAME`) and `static/` (served
at `/screens/GAME/`; `screens.css` is on every page). Inline styles and scripts are refused by the browser.

Templates. Each gets `view` (the seat's TableView), `gm` (true for the game master), `tables` (the rules'),
`board` (from `Views.board`) and `fight` (from `Screens.fight`). Those about one character also get its `card`
and its `sheet`, from `Views.sheet`. Write whole `<section class="card stack">`s with an h2, and none that
would be empty. Those marked * may be left out.

    now.html *        What a character can do in the fight. It is a phone's first screen, and must fit it.
                      It gets `read_sheet()` instead of `sheet`, to call only when there is something to do,
                      and `made_from`, a key for `kept` that changes with the character and with each
                      document but `Views.fight`.
    checks.html *     The first screen outside a fight: everyday rolls. Its `sheet` is from `Views.checks`. It
                      is drawn anew only when `made_from` changes, so it may read nothing else.
    sheet.html        A character's numbers and rolls. Name, health, conditions and notes are drawn round it.
    gear.html *       What a character carries.
    board.html        The scene. For the game master it stands beside the tracker, and leads with who acts.
    turns.html *      The game master's buttons in the head of the tracker: start a fight, move it on, end it.
                      `won` is true once every foe in the fight is defeated.
    print.html        The sheet for paper, under the name and above the notes.
    editor.html       For the game master: `edit`, an `Editable`. The game's own fields, inside the form:
                      `edit_field(edit, "health", _("Health"))`, `edit_list(...)` from `macros/edits.html`.
                      Every field that it leaves out is offered in a fold.
    forms/ID.html *   The command ID's own controls. Gets `form`, a `CommandForm`, and the actor's `card` and
                      `sheet`. Use `place(form, "count")`, `pick(form, "weapon", [(value, label, hint), ...])`
                      or `settle(...)` from `macros/commands.html`, which skip what the seat may not set, or
                      `form.take(name)`. What is chosen, the open questions, further options, odds and
                      buttons are added. The package's `dialogs.py` words them: see `DialogStyle`.
    pages/ID.html     One for each `Page`: `page`, from its `view`, and the chosen `card` and `sheet`.

Gestures, from `macros/gestures.html`. `values` maps a command's fields to text, numbers, flags or lists:

    play("pass", _("Pass"), {"actor": card.id})               plays at once
    prepare("attack", _("Attack"), {"actor": card.id})        opens the dialog, with live odds
    <form class="stack" {{ command_form("heal") }}>           plays its fields; a blank one is not sent.
    <form {{ edit_form(card.id, autosave=true) }}>            patches the changed fields, named by their paths

`play` and `prepare` take `style` (classes; "tile" in a `<div class="tiles">` is the large one) and `hint`;
`playing(...)` and `preparing(...)` give only the attributes, and `patching(...)` those of a one-tap edit.
`data-hotkey="n"` gives a button a key. `macros/state.html` draws a character's `token`, its `health` and a
`target` button, and `static/css/widgets.css` has the shared pieces.
The result, every question, errors beside fields, physical dice and request ids are seen to by the page.

Pages are morphed when the view changes. Give an id to each control, fold and row that can move.
`{% call kept("name", sheet) %}` draws a part only when its hashable key changes.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from typing import Any, NamedTuple

from slagbord.core.model import Model
from slagbord.core.state.views import Meter
from slagbord.core.state.world import World
from slagbord.messages import Message


@dataclass(frozen=True)
class Page:
    """A tab of its own, at `/table/pages/ID`. As a rule it is about the player's character, or one picked."""

    id: str
    title: Message
    view: Callable[[World[Any, Any], Any, str | None], Model] | None = None
    """Is called as `Views.sheet` is, and like it must give only what that player may know."""
    for_players: bool = True
    personal: bool = True
    """With False it is about no character: `card`, and the character that `view` gets, are None."""


class Place(NamedTuple):
    """One fighter's part in the round. `notes` are a few words each, such as a stance."""

    id: str
    due: bool = False
    done: bool = False
    notes: tuple[Message, ...] = ()


class Fight(NamedTuple):
    """A fight as the tracker lists it. `stage` names the part of the round, where a game has such parts."""

    round: int
    places: tuple[Place, ...]
    stage: Message | None = None

    def place_of(self, character_id: str) -> Place | None:
        return next((place for place in self.places if place.id == character_id), None)

    def is_due(self, character_id: str) -> bool:
        return any(place.due for place in self.places if place.id == character_id)


class Health(NamedTuple):
    """A bar that empties with harm, and is empty when its owner goes down. `marks` are steps on the way."""

    left: int
    most: int
    label: Message
    figure: str
    marks: tuple[int, ...] = ()


def _counting_down(meter: Meter) -> Health:
    return Health(meter.value, meter.most, meter.label, f"{meter.value}/{meter.most}", meter.marks)


@dataclass(frozen=True)
class Screens:
    fight: Callable[[Any], Fight | None] = lambda board: None
    """Reads the fight from a seat's board, which holds only what that seat may know."""
    health: Callable[[Meter], Health] = _counting_down
    """Makes the health bar from the first meter of a character's glance."""
    by_hand: tuple[str, str] | None = None
    """The ids of the commands that hurt and that heal an `actor` by an `amount`, as typed in the tracker."""
    siding: Callable[[bool], dict[str, Any]] | None = None
    """Gives the edit that makes a character friendly, or hostile."""
    reorder: str | None = None
    """The id of the command that lets an `actor` act `after` another, or first."""
    pages: tuple[Page, ...] = ()
    everyday: tuple[str, ...] = ()
    """The ids of the commands that get a button at the top of the game master's screen."""
    on_the_board: tuple[str, ...] = ()
    """The ids of the commands whose whole result the board shows, so that it needs no dialog to close."""
    scripts: tuple[str, ...] = ()
    """Modules in `static/`. `document` gets the event `table:drawn` after each morph and each dialog."""


@cache
def screens_of(game_id: str) -> Screens:
    found: Screens = import_module(f"slagbord.web.{game_id}").SCREENS
    return found
