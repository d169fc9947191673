"""OMEN's screens at the table."""

from slagbord.messages import msg
from slagbord.omen.tabletop.views.workshop import workshop
from slagbord.web.table.screens import Page, Screens

SCREENS = Screens(
    pages=(Page("workshop", msg("Workshop"), workshop),),
    everyday=("damage", "heal", "give", "rest", "wait"),
    scripts=("forms.js",),
)
