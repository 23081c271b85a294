"""Setting a battle up, and deciding who has won it."""
