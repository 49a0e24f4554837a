"""The menus around a game: the title, saves, options, loading and pause. No Panda3D."""
