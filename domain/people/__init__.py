"""Townsfolk: schedules, routines, and the work they do."""
