"""The town as the interface sees and works it: view models and their controls."""
