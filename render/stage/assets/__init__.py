"""A pack's own models and effects on the stage."""
