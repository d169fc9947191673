"""A rules engine for the tabletop games OMEN 3.0 and Vern."""
