"""What somebody typed or pressed cannot be used."""

from render.scene import N_, Words


class UserError(Exception):
    """Carries a sentence marked with `N_`, to be translated for whoever asked. A table's no is `Refused`."""

    def __init__(self, message: str, /, **facts: object) -> None:
        super().__init__(message)
        self._message, self._facts = message, facts

    def worded(self, words: Words) -> str:
        return words(self._message, **self._facts)


class UnknownButton(UserError):
    def __init__(self) -> None:
        super().__init__(N_("I do not know that button or command. /help lists what I can do."))
