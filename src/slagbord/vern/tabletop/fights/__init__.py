"""Defines the commands of a fight."""
