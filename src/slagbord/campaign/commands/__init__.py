"""Defines the commands that every game has."""
