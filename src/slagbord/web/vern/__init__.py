"""Vern's screens at the table."""

from slagbord.messages import msg
from slagbord.vern.tabletop.views.bestiary import bestiary_view
from slagbord.web.table.screens import Page, Screens
from slagbord.web.vern.tracking import fight_on

SCREENS = Screens(
    fight=fight_on,
    by_hand=("damage", "heal"),
    siding=lambda friendly: {"ally": friendly},
    pages=(Page("bestiary", msg("Spells"), bestiary_view, for_players=False, personal=False),),
    everyday=("give", "rest"),
    on_the_board=("start-fight", "declare"),
)
