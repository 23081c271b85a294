"""For the apps that follow battles. Each is sent inside the transaction, with `battle` and its `state`.

What a receiver writes therefore stands or falls with the order. Anything else waits for `on_commit`.
"""

from django.dispatch import Signal

battle_moved = Signal()  # to a new version, the first and the last too
battle_ended = Signal()  # once for each battle
