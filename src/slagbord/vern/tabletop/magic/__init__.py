"""Casts, releases and disturbs spells."""
