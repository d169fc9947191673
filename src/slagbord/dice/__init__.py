"""Dice notation, dice sources and exact distributions."""

from slagbord.dice.distribution import Distribution
from slagbord.dice.expression import Expression, odds, parse, roll
from slagbord.dice.live import GivenDice, RandomDice
from slagbord.dice.rolled import Die, Rolled, RolledPool
from slagbord.dice.source import Dice, Purpose

__all__ = [
    "Dice",
    "Die",
    "Distribution",
    "Expression",
    "GivenDice",
    "Purpose",
    "RandomDice",
    "Rolled",
    "RolledPool",
    "odds",
    "parse",
    "roll",
]
