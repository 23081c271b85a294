"""Campaigns: the books of a war, and the page that tells its story."""
