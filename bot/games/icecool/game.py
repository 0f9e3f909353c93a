"""ICECOOL in the chat."""

from collections.abc import Mapping, Sequence

from bot.chat import Keys
from bot.games.base import Face, Game, Offer, Reaction
from bot.games.icecool import buttons, commentary, wording
from engines.base import Advice, Options, Refusal
from engines.icecool import Icecool
from engines.icecool.moves import Flick, Move
from engines.icecool.state import Event, View
from render.icecool.animation import animate
from render.icecool.names import IcecoolScene
from render.icecool.picture import draw
from render.icecool.twin import describe
from render.scene import Animation, Happening, Picture, Words

_TURNS_A_ROUND = 6


def _picture(scene: IcecoolScene, aim: Flick | None, *, roster: bool = True) -> Picture:
    flicks = [happening.number for happening in scene.events if happening.event.kind == "flick"]
    shot, animation = scene.view.board.last, None
    if shot and flicks:
        animation = Animation(flicks[-1], lambda: animate(scene, shot, aim, roster=roster))
    return Picture(lambda: draw(scene, aim, roster=roster), describe(scene, aim), animation)


class IcecoolGame(Game[Move, View, Event]):
    title = "ICECOOL"
    engine = Icecool()

    def blurb(self, _: Words) -> str:
        return _(
            "Flick your penguin through the school: bank, curve and jump for fish, and dodge the catcher."
        )

    def rules(self, _: Words) -> str:
        return wording.rules(_)

    def waits(self, options: Options, players: int) -> int:
        return (4 if players == 2 else players) * players * _TURNS_A_ROUND

    def lobby(self, options: Options, players: int, _: Words) -> tuple[str, Sequence[Offer]]:
        if options.get("touch") == "any":
            note = _("Any touch counts: a runner who slides into the catcher is caught too.")
            return note, (Offer(_("Only the catcher catches"), "touch", "catcher"),)
        return _("Only the catcher's own flick catches."), (Offer(_("Any touch catches"), "touch", "any"),)

    def board(self, scene: IcecoolScene, drafts: Mapping[int, str]) -> Face:
        board = scene.view.board
        # Without a draft there is no arrow: in some chats the board is not told of one.
        aim = buttons.aim_of(board, drafts[board.seat]) if drafts.get(board.seat) else None
        return Face(wording.prompt(scene), _picture(scene, aim), buttons.board_keys(scene, aim))

    def panel(self, scene: IcecoolScene, seat: int, draft: str) -> Face:
        _ = scene.words
        board, hand = scene.view.board, scene.view.hands[seat]
        if seat not in scene.due:
            cards = wording.own_cards(hand, _) if hand.hidden is not None else ""
            return Face(cards, _picture(scene, None), [] if board.over else [buttons.card_keys(_)])
        if board.placing:
            return self.board(scene, {})
        aim = buttons.aim_of(board, draft)
        picture = _picture(scene, aim, roster=False)
        return Face(wording.panel_prompt(scene, aim), picture, buttons.panel_keys(scene, aim))

    def idle_keys(self, _: Words) -> Sequence[Keys]:
        return [buttons.card_keys(_)]

    def press(self, scene: IcecoolScene, seat: int, draft: str, action: str) -> Reaction[Move]:
        return buttons.press(scene, seat, draft, action)

    def tell(self, scene: IcecoolScene, happening: Happening[Event]) -> str:
        return commentary.tell(scene, happening)

    def explain(self, refusal: Refusal, _: Words) -> str:
        return wording.explain(refusal, _)

    def label(self, move: Move, _: Words) -> str:
        return wording.label(move, _)

    def reason(self, advice: Advice[Move], _: Words) -> str:
        return wording.reason(advice, _)
