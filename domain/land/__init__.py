"""The open land: endless terrain, the things on it, and what the player makes of them."""
