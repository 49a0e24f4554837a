"""Monsters: where they come from, what they sense, and what they do about it."""
