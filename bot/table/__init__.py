"""Seats, lobby, deadlines and undo. It knows no screen, no chat and no message, and does no I/O."""
