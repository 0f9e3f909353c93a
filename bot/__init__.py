"""Tables, store, screens, texts, the command line, and one adapter a platform."""
