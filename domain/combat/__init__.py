"""Fighting: actions, the damage pipeline and skills. The player and monsters share all of it."""
