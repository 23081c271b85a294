"""How much anyone may ask of the site. docs/limits.md states each figure."""
