"""Forces, their orders, and their battles."""
