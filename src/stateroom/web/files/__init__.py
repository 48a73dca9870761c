"""What is drawn to be taken away, with no request: a report, a board's picture, the lab's findings."""
