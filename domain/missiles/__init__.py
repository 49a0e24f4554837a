"""Spells, and the missiles that they are made of."""
