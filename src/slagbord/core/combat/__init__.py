"""Defines what a game's fights must offer to the lab."""
