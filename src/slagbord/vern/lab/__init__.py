"""Vern in the lab."""
