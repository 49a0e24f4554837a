"""The panels and overlays of the town: things, trade, lessons, cutscenes and the console."""
