"""Bots play whole games, and the lab counts how they went."""

from stateroom.lab.results import Estimate, Length, Results
from stateroom.lab.simulation import header_of, simulate

__all__ = ["Estimate", "Length", "Results", "header_of", "simulate"]
