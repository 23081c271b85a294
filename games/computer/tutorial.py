"""The tutorial in battles against the computer: a hint for each kind of question, and the first turn for a newcomer."""

from django.db import transaction

from games.accounts.models import Player
from games.computer.models import Pupil
from rules.engine.question_kinds import question_kinds
from rules.engine.questions import Question
from rules.orders import Choose, Order


def lessons_for(player: Player) -> dict[str, object]:
    """Returns whether a player wants hints, and those that he has still to read."""
    pupil = Pupil.objects.filter(player=player).first() or Pupil()
    unread = {kind: hint for kind, hint in question_kinds().items() if kind not in pupil.has_read}
    return {"wants_hints": pupil.wants_hints, "hints": unread if pupil.wants_hints else {}}


def courtesy_to(player_id: int, question: Question) -> Order | None:
    """Returns the computer's answer, if it should yield to a player who has still to read how to move.

    It lets him go first, so that no dice can cost him a unit before his first lessons.
    """
    if question.kind != "first-turn":
        return None
    pupil = Pupil.objects.filter(player=player_id).first() or Pupil()
    return Choose("second") if pupil.wants_hints and "moves" not in pupil.has_read else None


@transaction.atomic
def note_read(player: Player, kind: str) -> None:
    pupil, _ = Pupil.objects.select_for_update().get_or_create(player=player)
    pupil.has_read = sorted({*pupil.has_read, kind})
    pupil.save()


def switch_hints(player: Player, *, on: bool) -> None:
    """Turns a player's hints on or off. Either way they start again from the beginning."""
    Pupil.objects.update_or_create(player=player, defaults={"wants_hints": on, "has_read": []})
