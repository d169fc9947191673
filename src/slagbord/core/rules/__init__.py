"""Defines rule tables, rulings and house rules."""
