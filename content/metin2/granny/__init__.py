"""Static meshes, materials and texture names from Granny (.gr2) files."""

from content.metin2.granny.meshes import parse_granny, read_granny

__all__ = ["parse_granny", "read_granny"]
