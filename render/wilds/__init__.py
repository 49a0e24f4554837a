"""Play in the open: moving freely, working, building, crafting, fighting, and maps."""
