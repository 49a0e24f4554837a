"""Bots that look for faults in the rules and the save, and shrink what they find."""
