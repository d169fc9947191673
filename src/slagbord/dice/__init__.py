"""Dice notation, dice sources and exact distributions."""
