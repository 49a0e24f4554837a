"""The world, its commands and its reducers. No I/O, wall clock or float reaches a rule."""
