"""The picture and the window. It emits commands and never writes state."""
