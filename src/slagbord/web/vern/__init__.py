"""Vern's screens at the table."""

from slagbord.messages import msg
from slagbord.vern.tabletop.views.bestiary import bestiary_view
from slagbord.web.table.screens import Page, Screens

SCREENS = Screens(
    pages=(Page("bestiary", msg("Monsters and spells"), bestiary_view, for_players=False, personal=False),),
    everyday=("damage", "heal", "rest", "give"),
    on_the_board=("start-fight", "declare"),
)
