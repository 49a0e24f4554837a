"""What a program needs in order to play: what its actor perceives, and what it can do."""
