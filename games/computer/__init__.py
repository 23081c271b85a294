"""The computer in an ordinary seat, and the tutorial that goes with it."""
