"""Spell tables: reading and checking ours, and importing Diablo II's."""
