"""A group's own rules, laid over a game's printed tables."""
