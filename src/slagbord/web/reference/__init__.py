"""The pages of the rule reference."""
