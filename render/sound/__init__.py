"""Sound. What is heard is decided without a device, so a window and a film share the logic."""
