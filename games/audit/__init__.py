"""Checking the referee: a battle's dice, and any of its rulings as a file."""
