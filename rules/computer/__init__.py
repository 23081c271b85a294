"""The computer opponent. It answers from a `View` alone, remembers nothing, and rolls no die."""
