"""Models of furniture, small things, buildings and plants. `catalogue` lists them by kind."""
