"""The vitals, the pages of the body and the sky, and death."""
