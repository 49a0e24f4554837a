"""Importing the Missiles.txt and Skills.txt that Diablo II's modders edit."""
