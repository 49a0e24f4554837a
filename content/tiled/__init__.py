"""Maps drawn in Tiled, as scenes. Imported only for a pack that has one."""
