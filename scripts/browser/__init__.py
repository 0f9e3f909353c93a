"""The real bot and its local page in Chromium, for the screenshots and the browser tests."""
