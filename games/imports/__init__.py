"""Pasting or uploading an army list, and going over how it was read."""
