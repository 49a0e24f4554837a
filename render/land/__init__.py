"""The open land, as the picture and the interface need it."""
