"""Scenes, collision, portals and everyone who moves through them."""
