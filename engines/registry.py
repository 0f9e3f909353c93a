"""Every game's engine, by the name that records and commands use."""

from engines.base import AnyEngine
from engines.cube import Cube
from engines.geht_noch_was import GehtNochWas
from engines.icecool import Icecool
from engines.kniffel import Kniffel
from engines.rungholt import Rungholt

_ALL: tuple[AnyEngine, ...] = (Kniffel(), GehtNochWas(), Rungholt(), Cube(), Icecool())
ENGINES = {engine.name: engine for engine in _ALL}
