"""Keeps a campaign in its SQLite file."""
