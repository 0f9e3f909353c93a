"""A game's view as a picture, and as a text twin that is enough to play by."""
