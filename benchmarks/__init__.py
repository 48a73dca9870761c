"""Timings of Stateroom. Run them with `python -m benchmarks`."""
