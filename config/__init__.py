"""Wiring: settings from the environment, URLs, ASGI and the server."""
