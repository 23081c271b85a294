"""What if? A position played many times by the real referee. `docs/trial.md` describes the file."""
