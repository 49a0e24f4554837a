"""The event record, its codec and the state hash."""
