"""What a table writes to those who are away, and how it is sent."""
