"""OMEN's screens at the table."""

from slagbord.messages import msg
from slagbord.omen.tabletop.views.workshop import workshop
from slagbord.web.omen.tracking import fight_on, health_from
from slagbord.web.table.screens import Page, Screens

SCREENS = Screens(
    fight=fight_on,
    health=health_from,
    by_hand=("damage", "heal"),
    siding=lambda friendly: {"side": "party" if friendly else "foes"},
    reorder="reorder",
    pages=(Page("workshop", msg("Workshop"), workshop),),
    everyday=("give", "rest"),
    scripts=("forms.js",),
)
