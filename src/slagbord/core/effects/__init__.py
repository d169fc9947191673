"""Lets talents, traits, items, doses and conditions change rolls and sheets, as data."""
