"""States Vern's rules as tables, and as pure functions of dice and a plan."""
