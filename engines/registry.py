"""Every game's engine, by the name that records and commands use."""

from engines.base import AnyEngine
from engines.kniffel import Kniffel

_ALL: tuple[AnyEngine, ...] = (Kniffel(),)
ENGINES = {engine.name: engine for engine in _ALL}
