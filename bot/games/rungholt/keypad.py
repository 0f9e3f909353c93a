"""The buttons for a chat that cannot be redrawn for each press. They are the same all through a game."""

from bot.chat import Button, Keys
from bot.games.rungholt import buttons
from bot.games.rungholt.entry import TURN_PAGE, Entry
from bot.games.rungholt.places import DIE_PAGES, DIGITS, FIELD_AT, NAMED, turning
from engines.base import Refusal
from engines.rungholt import rules
from engines.rungholt.dice import FACES
from engines.rungholt.grid import COMPASS, LETTERS, field_name, members
from engines.rungholt.moves import Turn
from render.rungholt.names import ARROWS, MEASURE_NAMES
from render.scene import Words

HELP = "help"
_SIDE_OF = dict(zip(ARROWS, COMPASS, strict=True))


def _key(label: str, name: str = "") -> Button:
    return Button(label, f"{buttons.KEY} {name or _SIDE_OF.get(label, label)}")


def keys(_: Words, *, alone: bool) -> list[Keys]:
    """Someone who is `alone` at the table has their island on the board already."""
    extra = _key("?", HELP) if alone else Button("🏝", buttons.OPEN)
    measures = (_key(_(MEASURE_NAMES[name]), name) for name in rules.MEASURES if name != "dam")
    return [
        Keys((*map(_key, LETTERS), _key("⌫", buttons.BACK)), 8, "A–G, ⌫"),
        Keys(
            (*map(_key, DIGITS[:5]), _key("🧱", "dam"), _key("↑"), _key("🎲", TURN_PAGE)), 8, "1–5, 🧱, ↑, 🎲"
        ),
        Keys((*map(_key, DIGITS[5:]), extra, *map(_key, "←↓→")), 8, "6–9, ←, ↓, →"),
        Keys((*measures, _key(_("✓ Done"), buttons.DONE)), 5),
    ]


def _turn(entry: Entry, key: str) -> Entry | Refusal:
    if key in (pages := dict(zip(LETTERS, DIE_PAGES, strict=False))):
        return entry.aimed(pages[key])
    if entry.aim in DIE_PAGES and key in map(str, FACES):
        return entry.put(str(Turn(DIE_PAGES[entry.aim], int(key))))
    return entry


def _water(entry: Entry, key: str) -> Entry | Refusal:
    """A letter or a number is enough, since the water can only be in one line."""
    side = entry.water[0]
    front = entry.island.front(side)
    if (field := front & NAMED[key]).bit_count() == 1 and (key in DIGITS) == bool(side % 2):
        return entry.put(f"flood {field_name(field.bit_length() - 1)}")
    return Refusal("other-key", {"side": side, "fields": list(members(front))})


def _place(entry: Entry, key: str) -> Entry | Refusal:
    """Letter and number name a field in either order."""
    wanted = [name for name in entry.offered if name in ("dam", "ditch")]
    if not wanted:
        return entry
    pair = next((name for name in (entry.aim + key, key + entry.aim) if name in FIELD_AT), key)
    sites = entry.room_for_dam().island.ditch_sites
    # Any field will do for a dam, which may be named from the water's side too.
    if "dam" not in wanted and not NAMED[pair] & sites:
        return Refusal("no-ditch-there", {"fields": list(members(sites))})
    return entry.aimed(pair)


def typed(entry: Entry, key: str) -> Entry | Refusal | None:
    """The entry after a letter, a number or an arrow, or None for any other key."""
    if key == "ditch" and entry.aim in FIELD_AT:
        return entry.put(f"ditch {entry.aim}")
    if len(key) != 1 or key not in LETTERS + DIGITS + COMPASS:
        return None
    if turning(entry):
        return _turn(entry, key)
    if key in COMPASS:
        if entry.water or "dam" not in entry.offered or entry.aim in FIELD_AT:
            return entry.put(f"dam {entry.aim}{key}")
        return Refusal("field-first")
    return _water(entry, key) if entry.water else _place(entry, key)
