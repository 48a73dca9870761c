"""Its pages, its lesson and its commands."""
