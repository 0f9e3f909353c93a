"""Seats, lobby, deadlines and undo. It knows no game and no platform, and does no I/O."""
