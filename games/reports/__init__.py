"""A finished battle, written up with maps."""
