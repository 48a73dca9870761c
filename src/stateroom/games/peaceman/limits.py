"""The most that the game takes of what people type and gather. The rulebook has no such limits."""

from typing import Annotated

from msgspec import Meta

from stateroom.engine.limits import LARGEST_NUMBER, LONGEST_NAME, LONGEST_POST

MOST_FORCES, MOST_GOALS, MOST_OUTPOSTS, MOST_HEIRS, MOST_DRAFTS = 100, 60, 40, 5, 20
Line = Annotated[str, Meta(max_length=LONGEST_NAME)]
Sentence = Annotated[str, Meta(max_length=300)]
Passage = Annotated[str, Meta(max_length=LONGEST_POST)]
Count = Annotated[int, Meta(ge=0, le=LARGEST_NUMBER)]
Goods = Annotated[list[Line], Meta(max_length=20)]
