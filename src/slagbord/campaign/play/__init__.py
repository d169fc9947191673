"""Plays commands, keeps paused rolls, and takes actions back."""
