"""The base of every error that is the user's to fix, as opposed to a bug."""


class EverwhenError(Exception):
    """Bad input or a failed write. The message is complete, and fit to show as it is."""
