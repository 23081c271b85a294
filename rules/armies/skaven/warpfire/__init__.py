"""The warpfire thrower (WARP-2 to WARP-17)."""
