"""Items and clues."""
