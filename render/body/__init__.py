"""The body and the sky, as the interface tells of them."""
