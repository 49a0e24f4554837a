"""Variables, dialogue, effects and tasks."""
