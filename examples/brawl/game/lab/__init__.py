"""Brawl in the lab."""
