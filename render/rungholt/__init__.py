"""Rungholt's islands and dice."""
