"""The tests start the same server as the benchmarks do."""

from benchmarks.server import MANAGE, PATIENCE, ROOT, Server

__all__ = ["MANAGE", "PATIENCE", "ROOT", "Server"]
