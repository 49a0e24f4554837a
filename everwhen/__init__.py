"""Everwhen."""
