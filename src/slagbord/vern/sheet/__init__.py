"""Defines a character in Vern, and reads one as people write it."""
