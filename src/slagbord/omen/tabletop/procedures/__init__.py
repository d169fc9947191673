"""Changes the state in the ways that several commands share."""
