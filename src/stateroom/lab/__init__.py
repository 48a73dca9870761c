"""Bots play whole games, and the lab counts how they went."""

from stateroom.lab.odds import ExactOdds, exact_odds
from stateroom.lab.results import Estimate, Length, Results
from stateroom.lab.simulation import simulate

__all__ = ["Estimate", "ExactOdds", "Length", "Results", "exact_odds", "simulate"]
