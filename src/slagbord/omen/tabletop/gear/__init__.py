"""Gives, drops, equips and doses."""
