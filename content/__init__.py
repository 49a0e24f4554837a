"""Packs: from files to validated, frozen Content."""
