"""ICECOOL as a picture, an animation and a text twin."""
