"""Spreadsheets as rows of cells, and sheets as such rows. Nothing here knows a game."""
