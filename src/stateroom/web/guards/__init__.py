"""What a request must pass before any route answers it."""
