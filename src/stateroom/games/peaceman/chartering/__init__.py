"""How a nation comes to be: its charter, what may be wrong with it, and its founding."""
