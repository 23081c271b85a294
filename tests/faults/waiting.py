from time import monotonic, sleep

from tests.server import PATIENCE


def eventually(holds):
    deadline = monotonic() + PATIENCE
    while not holds():
        assert monotonic() < deadline, "it never came about"
        sleep(0.05)
