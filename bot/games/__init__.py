"""One folder a game: its screens, texts and buttons."""
