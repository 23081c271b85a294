"""Telling a player that it is his move, and what he has missed."""
