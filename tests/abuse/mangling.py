"""Ways to spoil good input, from a seed."""

import copy
import json

NUMBERS = (0, -1, 1, 2, 7, 24, 36, 48, 72, 90, -90, 180, 360, 720, 999, 1000, -1000, 0.5, 1e-9, -1e-9, 5e-324)
_HUGE = (2**31, 2**63, 10**40, 1e308, -1e308)
_WORDS = ("", " ", "\n", "\0", "\ud800", "nan", "inf", "-0", "1e999", "9" * 5000, "²", "٣", "İ", "a/b/c", "/")
_ODDITIES = (*NUMBERS, *_HUGE, *_WORDS, None, True, False, [], {}, [[]], [0, 0], "x" * 200, "<b>&\"'{0}%s")
_SPLINTERS = (
    *(b"\n", b"\r", b"\0", b"\xff", b"\t", b'"', b"(", b")", b"[", b"]", b"{", b"<", b",", b":", b"=", b"+", b"-"),
    *(b"0", b"0 x ", b"x0", b" 999999999999 ", b"9" * 400, b"1e999", b"NaN", b".", b"1,5", b"&#0;", b" with "),
    *(b" (attached to ", b"Total: ", b" pts", b"(" * 300, b" " * 900, b"1 " * 400, b"a, " * 300),
    *(word.encode() for word in ("½", "²", "٣", "İ", "ß", "\u2028", "\N{MULTIPLICATION SIGN}", "“", "•")),
)  # fmt: skip


def mutated(random, document):
    """A JSON value with up to three of its parts dropped, doubled or replaced, often by another of its own."""
    root = [copy.deepcopy(document)]
    for _ in range(random.choice((1, 1, 2, 3))):
        places = list(_places(root))
        holder, key = random.choice(places)
        alike = [h[k] for h, k in places if type(h[k]) is type(holder[key])]
        match random.randrange(6):
            case 0 if holder is not root:
                del holder[key]
            case 1 if holder is not root and isinstance(holder, list):
                holder.append(copy.deepcopy(holder[key]))
            case 2 | 3:
                holder[key] = copy.deepcopy(random.choice(alike))
            case 4 if isinstance(holder[key], int | float):
                holder[key] = random.choice(NUMBERS)
            case _:
                holder[key] = copy.deepcopy(random.choice(_ODDITIES))
    return root[0]


def _places(holder):
    for key in holder if isinstance(holder, dict) else range(len(holder)):
        yield holder, key
        if isinstance(holder[key], dict | list):
            yield from _places(holder[key])


def mutated_json(random, document):
    return json.dumps(mutated(random, document)).encode()


def mangled(random, data):
    """Bytes that are cut, repeated, shuffled or interrupted in a few places."""
    for _ in range(random.randint(1, 4)):
        start = random.randint(0, len(data))
        end = start + random.choice((0, 1, 1, 5, 40, 400))
        elsewhere = random.randint(0, len(data))
        piece = random.choice(
            (
                b"",
                data[start:end] * random.choice((2, 30)),
                data[elsewhere : elsewhere + 30],
                random.randbytes(1),
                *(splinter + data[start:end] for splinter in random.sample(_SPLINTERS, 4)),
            )
        )
        data = data[:start] + piece + data[end:]
    return data
