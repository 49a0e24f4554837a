"""Importing a map from an unpacked Metin2 client."""

DEFAULT_ENCODING = "cp949"
"""That of the Korean originals. No file declares its own."""
