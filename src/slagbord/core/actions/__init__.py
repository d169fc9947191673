"""Runs one roll: its inputs, dice, pauses, report and odds."""
