"""A regular package, so that none of that name among the libraries can hide it."""
