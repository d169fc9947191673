"""Framgångsslag: the one roll behind every check, and each check's own terms and consequences."""
