"""Dice notation, dice sources and exact distributions."""

from slagbord.dice.distribution import Distribution
from slagbord.dice.expression import Expression, odds, parse, roll
from slagbord.dice.live import RandomDice
from slagbord.dice.rolled import Die, Rolled, RolledPool
from slagbord.dice.source import Dice

__all__ = [
    "Dice",
    "Die",
    "Distribution",
    "Expression",
    "RandomDice",
    "Rolled",
    "RolledPool",
    "odds",
    "parse",
    "roll",
]
