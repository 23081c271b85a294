"""The ten scenarios of the Battle Book, a file each."""

from rules.scenarios.book import (
    ambush,
    break_through,
    flank_attack,
    last_stand,
    meeting_engagement,
    pitched_battle,
    secret_dispositions,
    surprise_attack,
    tournament_battle,
    treasure_hunt,
)

ENROLLED = (
    ambush,
    break_through,
    flank_attack,
    last_stand,
    meeting_engagement,
    pitched_battle,
    secret_dispositions,
    surprise_attack,
    tournament_battle,
    treasure_hunt,
)
