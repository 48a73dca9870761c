"""Input that is nearly right: a sound value with a few of its parts changed, or its bytes damaged."""

from copy import deepcopy

from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st

from tests.length import LONG
from tests.server_side.headers import MARKUP

TEXTS = ["", " ", "\0", "a\0b", "\ud800", "a\u202eb", "\n", MARKUP, "x" * 300, "a.b", "@", "²", "-1", "null"]
NUMBERS = [
    0,
    1,
    -1,
    2,
    7,
    1000,
    10**6,
    10**9,
    -(10**9),
    2**63,
    10**30,
    0.5,
    1e308,
    float("inf"),
    float("nan"),
]
ODD = [*TEXTS, *NUMBERS, "moderator", "table", None, True, False, [], {}, [[]], [None], {"": {}}]


def examples(short, long):
    """The same each time. A fault is reported as it was found, since a server cannot go back to shrink it."""
    return settings(
        max_examples=long if LONG else short,
        derandomize=True,
        database=None,
        deadline=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )


def places(value):
    """Each container in it, with each of that container's keys."""
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from places(value[key])


def changed(value, rng):
    value = deepcopy(value)
    for _change in range(rng.choice([1, 1, 2, 3])):
        if everywhere := list(places(value)):
            (holder, key), (other, others_key) = rng.choices(everywhere, k=2)
            alike = [each[at] for each, at in everywhere if type(each[at]) is type(holder[key])]
            of_its_type = {str: TEXTS, int: NUMBERS}.get(type(holder[key]), ODD)
            match rng.randrange(8):
                case 0:
                    del holder[key]
                case 1 if isinstance(holder, list):
                    holder.insert(key, deepcopy(holder[key]))
                case 1:
                    holder[rng.choice([*TEXTS, str(others_key)])] = holder.pop(key)
                case _:
                    choices = rng.choice([ODD, of_its_type, of_its_type, alike, alike, [other[others_key]]])
                    holder[key] = deepcopy(rng.choice(choices))
    return value


def damaged(source, rng):
    marks = [
        b"",
        b"\0",
        b"\xff",
        b"\xed\xa0\x80",
        b"\n",
        b"\r",
        b'"',
        b",",
        b": ",
        b"[",
        b"*a",
        b"&a ",
        b"<<: ",
        b"? ",
        b"=",
    ]
    for _change in range(rng.randint(1, 3)):
        at = rng.randint(0, len(source))
        rest = source[at + rng.choice([0, 1, 1, 10, 10**9]) :]
        source = source[:at] + rng.choice([*marks, rng.randbytes(rng.randint(1, 4))]) + rest
    return source


randoms = st.randoms(use_true_random=True)
