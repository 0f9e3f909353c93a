"""The rules: one folder a game, with its computer players and its data."""
