"""The documents that hold an adventure, which are the same in every game."""
