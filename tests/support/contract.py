"""What every game promises, checked along one seeded random game."""

from random import Random

import msgspec

from bot.games.base import MAX_ACTION
from bot.screens.refusals import explain
from bot.texts import LANGUAGES
from engines.base import Refusal
from engines.chance import QuickChance, SeededChance
from engines.record import Entry, Record, read_record, write_record
from engines.replay import Replay
from render.scene import Happening, Scene
from tests.support.by_buttons import NAMES
from tests.support.secrets import Played, check_secrets

_PROBED = 0.06


def _check_moves(game, state, players, elsewhere, rng):
    """Every listed move applies, and moves from other positions apply only if listed."""
    engine = game.engine
    for seat in range(players):
        legal = list(engine.legal(state, seat))
        assert len(set(map(str, legal))) == len(legal)
        assert legal or seat not in engine.due(state)
        for move in rng.sample(legal, min(len(legal), 12)):
            assert engine.parse(str(move)) == engine.parse(f" {str(move).upper()} ") == move
            assert not isinstance(engine.apply(state, seat, move, QuickChance(rng)), Refusal), move
        for move in rng.sample(elsewhere, min(len(elsewhere), 12)):
            if move not in legal and (engine.listed(move) or not legal):
                chance = SeededChance("seed", "salt")
                refusal = engine.apply(state, seat, move, chance)
                assert isinstance(refusal, Refusal), f"{move} is not listed for seat {seat}, but applies"
                assert not chance.counters
                assert all(explain(game, refusal, language) for language in LANGUAGES)


def _check_players(game, state, rng, strong):
    engine, seat = game.engine, rng.choice(game.engine.due(state))
    view = engine.view(state, seat)
    moves = [engine.simple(view, seat, rng)]
    if strong:
        # A hint that others can read is worked out from the public view.
        advice = engine.advise(rng.choice([view, engine.view(state, None)]), seat, rng)
        moves.append(advice.move)
        for _ in map(game.words, LANGUAGES):
            assert 0 < len(game.label(advice.move, _)) + len(game.reason(advice, _)) <= 195
    for move in moves:
        assert not isinstance(engine.apply(state, seat, move, QuickChance(rng)), Refusal), move


def _check_screens(game, state, players, options, events, rng):
    _ = game.words(rng.choice(list(LANGUAGES)))
    engine = game.engine

    def scene(seat):
        view = engine.view(state, seat)
        return Scene(
            view, NAMES[:players], _, options, engine.due(state), tuple(events[-12:]), engine.winners(state)
        )

    assert all(game.tell(scene(None), happening) for happening in events[-12:])
    seat = rng.randrange(players)
    for face in (
        game.board(scene(None), {}),
        game.panel(scene(seat), seat, ""),
        game.panel(scene(None), seat, ""),
    ):
        assert face.picture is None or face.picture.twin
        for button in (button for group in face.keys for button in group.buttons):
            assert button.action.isascii() and len(button.action) <= MAX_ACTION
            # Anyone may press anything.
            presser = rng.randrange(players)
            game.press(scene(presser), presser, "", button.action)


def check_contract(game, players, options, seed):
    engine, rng, chance = game.engine, Random(seed), SeededChance(str(seed), "salt")
    state, moves, entries, events, lap, hints = engine.setup(players, options, chance), [], [], [], 0, 2
    made = []
    while due := engine.due(state):
        assert list(due) == sorted(set(due)) and not engine.winners(state)
        if rng.random() < _PROBED:
            assert msgspec.json.decode(msgspec.json.encode(state), type=engine.state_type) == state
            _check_moves(game, state, players, moves, rng)
            _check_players(game, state, rng, strong=(hints := hints - 1) >= 0)
            _check_screens(game, state, players, options, events, rng)
        seat = rng.choice([seat for seat in range(players) if seat in due or engine.legal(state, seat)])
        legal = engine.legal(state, seat)
        if seat in due and (forced := engine.forced(state, seat)) is not None:
            assert forced in legal
        move, chance.outcome = rng.choice(legal), None
        after = engine.apply(state, seat, move, chance)
        assert not isinstance(after, Refusal), move
        if (event := engine.event(state, seat, move, after)) is not None:
            assert msgspec.json.decode(msgspec.json.encode(event), type=engine.event_type) == event
            events.append(Happening(len(moves), seat, event))
        assert engine.lap(after) >= lap
        state, lap = after, engine.lap(after)
        moves.append(move)
        made.append((seat, move, chance.outcome))
        entries.append(Entry(NAMES[seat], str(move), chance.outcome))
        assert len(moves) < 20_000, "the game does not end"

    scores = engine.scores(state)
    assert engine.winners(state) and all(scores[seat] == max(scores) for seat in engine.winners(state))
    assert not any(engine.legal(state, seat) for seat in range(players))
    _check_moves(game, state, players, moves, rng)
    _check_screens(game, state, players, options, events, rng)
    for count in (len(made) // 2, len(made)):
        check_secrets(Played(game, players, options, chance, made[:count]), rng)
    record = Record(
        game=engine.name,
        players=list(NAMES[:players]),
        options=options,
        dice=chance.thrown,
        decks=chance.decks,
        tremors=chance.tremors,
        moves=entries,
    )
    assert Replay(read_record(write_record(record))).run().state == state
