"""Describes OMEN for the rule reference: chapters, and an example for each ruling."""
