"""The Empire, whose special rules are all general ones."""
