"""The open land: its ground, water and grass, and all that stands on it."""
