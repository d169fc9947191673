"""The lab at the table, for the game master alone."""
