"""People and monsters: their models, their clips, and the drawing of all of them at once."""
