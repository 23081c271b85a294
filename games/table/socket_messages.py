"""Defines and decodes the messages that a battle page sends down its socket. Unknown fields are ignored."""

from typing import Annotated, ClassVar

import msgspec
from msgspec import Meta, Struct

from rules.names import Side
from rules.orders import Name, Order, Spot, read_order
from rules.refusal import Refusal
from rules.utils.decoding import convert

LONGEST_MESSAGE = 16_384  # characters; an order with hx-ws's headers takes a few hundred
LONGEST_FRAME = 4 * LONGEST_MESSAGE  # bytes; past this the socket is closed, unread


class _Message(Struct, frozen=True, tag_field="action"):
    cost: ClassVar[int] = 5  # roughly its work, in previews


class _WithOrder(_Message, frozen=True):
    text: str = msgspec.field(name="order")

    @property
    def order(self) -> Order:
        return read_order(_decoded(self.text))


class Give(_WithOrder, frozen=True, tag="order"):
    version: int


class Preview(_WithOrder, frozen=True, tag="preview"):
    cost: ClassVar[int] = 1
    number: int = 0  # a reply begins with the number of its query, if that has one


class Select(_Message, frozen=True, tag="select"):
    unit: Name
    number: int = 0


class Survey(_Message, frozen=True, tag="survey"):
    cost: ClassVar[int] = 10
    unit: Name  # the one that is selected, if any is
    threats: bool
    sight: bool = True
    number: int = 0


class Delegate(_Message, frozen=True, tag="delegate"):
    version: int
    policy: Name


class Concede(_Message, frozen=True, tag="concede"):
    side: Side


class UndoOrder(_Message, frozen=True, tag="undo"):
    version: int


class PointAt(_Message, frozen=True, tag="point"):
    cost: ClassVar[int] = 50  # more than its work, so that nobody can bury his opponent's table
    spots: Annotated[tuple[Spot, ...], Meta(min_length=1, max_length=2)]  # of a ping, or of an arrow


class Sync(_Message, frozen=True, tag="sync"):
    cost: ClassVar[int] = 50


CommandMessage = Give | Delegate | Concede | UndoOrder  # these change the battle
SocketMessage = CommandMessage | Preview | Select | Survey | PointAt | Sync


def read_message(text: str | None) -> SocketMessage:
    if text is None or len(text) > LONGEST_MESSAGE:
        raise Refusal("", f"A message must be text, of at most {LONGEST_MESSAGE:,} characters.")
    message: SocketMessage = convert(_decoded(text), SocketMessage, "That message cannot be read")
    return message


def _decoded(text: str) -> object:
    try:
        return msgspec.json.decode(text)
    except (msgspec.DecodeError, RecursionError, UnicodeError):
        raise Refusal("", "That message cannot be read: it is not JSON.") from None
