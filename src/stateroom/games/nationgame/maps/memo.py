"""A function of millions of pixels, worked out once for each value that occurs."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

Keys = NDArray[np.uint32]
Answers = NDArray[np.uint8]

BATCH = 2048


class Memo:
    """For keys of up to 24 bits, and answers from 1 to 255."""

    def __init__(self, function: Callable[[Keys], Answers]) -> None:
        self.function, self.known = function, np.zeros(2**24, np.uint8)

    def __call__(self, keys: Keys) -> Answers:
        answers = self.known.take(keys)
        if not answers.all():
            missing = keys[answers == 0]
            new = np.unique_counts(missing).values  # sorts, which here is faster than hashing
            for start in range(0, len(new), BATCH):
                self.known[new[start : start + BATCH]] = self.function(new[start : start + BATCH])
            answers[answers == 0] = self.known[missing]
        return answers
