"""Its pages and its lesson."""
