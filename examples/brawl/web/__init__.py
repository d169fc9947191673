"""Brawl's screens at the table."""

from slagbord.web.table.screens import Screens

SCREENS = Screens(everyday=("strike",))
