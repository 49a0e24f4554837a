"""The interface of play in the open: maps, crafting, building and fighting."""
