"""Puts what happens in OMEN into words: one module of events for each subject."""
