"""The referee: plain Python, arranged like the rulebook. Start reading at `rules.referee`."""
