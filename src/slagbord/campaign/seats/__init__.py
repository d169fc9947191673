"""Serves each seat at the table: its token, its views, its questions and its odds."""
