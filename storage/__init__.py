"""The save file. It knows rows and bytes, not game rules."""
