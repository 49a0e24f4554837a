"""Alembic migrations of the save file's tables."""
