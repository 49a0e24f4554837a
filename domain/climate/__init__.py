"""Seasons and weather."""
