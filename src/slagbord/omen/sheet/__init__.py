"""Defines a character in OMEN, and reads one as people write it."""
