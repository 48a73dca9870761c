"""The games that ship with Stateroom, one package each."""
