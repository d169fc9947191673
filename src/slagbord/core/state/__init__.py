"""Holds a campaign's state, and defines the commands and views that work on it."""
