"""What a table is at one step, and how that is written down."""
