"""A pack's models and textures, which stay in its folder and never enter a save."""
