"""The player's body: health, warmth, needs, ailments and death."""
