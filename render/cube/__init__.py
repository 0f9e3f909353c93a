"""CUBE's picture and its text twin."""
