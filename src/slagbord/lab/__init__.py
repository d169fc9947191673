"""The lab: exact duels, sampled fights, tournaments, comparisons and audits, for any game."""
