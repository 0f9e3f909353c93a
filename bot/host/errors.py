"""Faults that the host has to mend."""


class HostError(Exception):
    """Its text is one sentence with the cause and the way on, and holds no secret."""


class Unreadable(Exception):
    """Stored data that this release cannot use. It is left as it is."""


class NewerFormat(Unreadable):
    pass
