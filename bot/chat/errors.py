"""A request that changes nothing, and why."""

from render.scene import Words


class Refused(Exception):
    """Carries a text marked with `N_`, to be translated for whoever asked."""

    def __init__(self, message: str, /, **facts: object) -> None:
        super().__init__(message)
        self._message, self._facts = message, facts

    def worded(self, words: Words) -> str:
        return words(self._message, **self._facts)


class Worded(Refused):
    """A refusal whose text is in the right language already."""

    def __init__(self, text: str) -> None:
        super().__init__("{text}", text=text)
