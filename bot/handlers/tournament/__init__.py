"""`/tournament` and its buttons."""
