"""Missiles in a frame."""
