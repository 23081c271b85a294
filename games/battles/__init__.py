"""Challenges and battles: storing them, guarding their seats, and keeping their viewers up to date."""
