"""What people can do at any table, whatever its game. Each action changes a `Draft`."""
