"""Rebuild what the repository ships: `uv run python -m scripts.NAME`."""
