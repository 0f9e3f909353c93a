"""What concerns the process and whoever runs it."""
