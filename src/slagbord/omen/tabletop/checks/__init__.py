"""Makes checks from sheets and scene, and applies their results."""
