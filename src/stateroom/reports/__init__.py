"""What is written about a table, from its log."""
