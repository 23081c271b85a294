"""The table as SVG. One unit of length is an inch, and north is up until the page turns it round."""
