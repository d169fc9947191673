"""Puts Vern's events into words."""
