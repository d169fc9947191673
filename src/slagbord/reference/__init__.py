"""Builds and searches the rule reference and the open questions."""
