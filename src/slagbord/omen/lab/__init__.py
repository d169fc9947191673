"""OMEN in the lab."""
