"""Faults that the host has to mend."""


class HostError(Exception):
    """Its text is one sentence with the cause and the way on, and holds no secret."""
