"""Drawing the menus around a game."""
