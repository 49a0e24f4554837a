"""Stand-alone games: one pack, with Python, the engine and its libraries, for each platform."""
