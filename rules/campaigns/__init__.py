"""Campaigns: what a war remembers between its battles."""
