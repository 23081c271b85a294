"""Players: signing up and logging in."""
