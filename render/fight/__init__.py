"""The picture of a fight, as plain data."""
