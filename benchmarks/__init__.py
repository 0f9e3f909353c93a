"""Speed and memory. Each module prints its figures: `uv run python -m benchmarks.NAME`."""
