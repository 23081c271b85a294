"""The Skaven's special rules."""
