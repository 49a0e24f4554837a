"""Drawing missiles: one instanced draw for the sprites of each look, and one for its body."""
