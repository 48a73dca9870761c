"""The language of laws, how one is drafted and enacted, and what those in force do."""
