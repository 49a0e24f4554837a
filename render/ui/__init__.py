"""The interface over the picture. It is laid out afresh each frame, from cached sprites."""
