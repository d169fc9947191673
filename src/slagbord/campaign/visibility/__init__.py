"""Decides what each seat may see of what has happened."""
