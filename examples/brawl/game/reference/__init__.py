"""Describes Brawl for the rule reference."""
