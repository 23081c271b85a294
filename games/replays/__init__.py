"""Stepping through a battle, live or finished."""
