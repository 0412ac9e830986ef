"""Asking a rule all that the table, the rulebook and the bots would, to see whether it fails."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from random import Random

from pensionati.engine.history.entries import Entry
from pensionati.engine.moves.kind import ANY_TILE, Deed, Move, MoveKind
from pensionati.engine.moves.refusals import why_not_begin
from pensionati.engine.rules.house_rule import HouseRule
from pensionati.engine.rules.rules import Rules
from pensionati.engine.state.parts import EVERYONE, parts_of
from pensionati.engine.state.position import Position
from pensionati.lab.checking.faults import FaultLog, Scene
from pensionati.words import as_text, in_every_language

_REFUSED = 3
"""How many of the moves that a rule takes away are asked about at one decision."""


def probe_words(rules: Rules, checked: Sequence[HouseRule], log: FaultLog) -> None:
    referee = rules.referee
    for rule in checked:
        with log.catching("rulebook"):
            labels = [rule.parameter_label(key) for key in rule.parameters]
            for text in (rule.label(), rule.describe(), *labels):
                in_every_language(text)
            for part in parts_of(rule):
                in_every_language(part.title)
    with log.catching("rulebook"):
        for paragraph in referee.paragraphs.values():
            for text in paragraph:
                in_every_language(text)
    for name in sorted(referee.house_kinds):
        with log.catching("rulebook"):
            in_every_language(referee.kinds[name].explain(rules))


def probe_sentences(entry: Entry, scene: Scene | None, log: FaultLog) -> None:
    """History covers for a sentence that fails, so the kind of move is asked itself."""
    with log.catching("sentence", scene):
        for seat in (EVERYONE, entry.who, None):
            seen = entry.seen_by(seat)
            if entry.move and seen.notation and entry.who:
                words = tuple(word for word in seen.notation.split()[1:] if word[0] != "#")
                kind = entry.position.referee.kinds[entry.move.kind]
                in_every_language(kind.describe(Deed(entry.who, words, seen.events)))
            in_every_language(seen.text())


def probe_decision(
    scene: Scene, legal: Sequence[Move], usual: Sequence[Move], log: FaultLog, rng: Random
) -> list[Move]:
    """Returns the refused moves that it tried. ``usual`` are those legal without the rule."""
    position, refused = scene.entry.position, []
    with log.catching("table", scene):
        _ask_as_the_table_does(position, legal)
    with log.catching("why_not", scene):
        refused = _refused_moves(position, set(legal), usual, rng)
    explained = []
    for move in refused:
        with log.catching("why_not", scene._replace(move=move)):
            reason_against(position, move, legal)
            explained.append(move)
    return explained


def probe_sample(scene: Scene, log: FaultLog, rng: Random) -> None:
    """A bot thinks in a position whose hidden parts are guessed, and tries moves there."""
    sample, move = None, None
    try:
        sample = scene.entry.position.view().guess(rng)
        moves = sample.legal_moves()
        _ask_as_the_table_does(sample, moves)
        move = scene.move if scene.move in moves else rng.choice(moves)
        assert move
        sample.after(move, rng)
    except Exception as error:
        log.add_error(error, "sample", Scene.at(sample, scene.seed, move) if sample else scene)


def reason_against(position: Position, move: Move, moves: Sequence[Move]) -> object:
    """What a player is told of a move, which may be half made, unless a legal one begins so."""
    tiles, words = len(move.tiles), len(move.words)
    for legal in moves:
        if legal.kind == move.kind and (legal.tiles[:tiles], legal.words[:words]) == move[1:]:
            return None
    refusal = why_not_begin(position, move)
    return in_every_language(refusal.text), refusal.cells


def _ask_as_the_table_does(position: Position, legal: Sequence[Move]) -> None:
    referee = position.referee
    for colour in position.players:
        position.money(colour)
        position.goal(colour)
        position.allies(colour)
        position.hand_limit(colour)
        position.turn_limit(colour)
    if asked := position.question:
        in_every_language(as_text(asked.prompt(position)))
    for move in legal if referee.prices or referee.house_kinds else ():
        position.price(move)
        if move.kind in referee.house_kinds:
            position.way(move)


def _refused_moves(
    position: Position, legal: set[Move], usual: Sequence[Move], rng: Random
) -> list[Move]:
    referee = position.referee
    offered = referee.offered(position) if referee.forbids_move else ()
    taken = [move for move in dict.fromkeys((*usual, *offered)) if move not in legal]
    tried = rng.sample(taken, min(len(taken), _REFUSED))
    for name, kind in referee.kinds.items():
        if kind.phase == position.phase and name in referee.house_kinds:
            tried += _made_up(position, kind, rng)
    return [move for move in tried if move not in legal]


def _made_up(position: Position, kind: MoveKind, rng: Random) -> Iterator[Move]:
    """A move as a player might click it together at random, after each click."""
    rules, move = position.rules, Move(kind.name)
    action = kind.action(rules)
    for pick in kind.form(rules):
        if pick.what == "tile":
            hand = [it for it in position.hand(position.to_move) if it.id not in move.tiles]
            fitting = [it.id for it in hand if move.tiles or action in (ANY_TILE, it.action)]
            if not fitting:
                return
            move = move._replace(tiles=(*move.tiles, rng.choice(fitting)))
        else:
            by_pick: dict[str, Sequence[tuple[str, ...]]] = {
                "cell": [(cell,) for cell in rules.town.kind],
                "lane": list(rules.town.lanes),
                "player": [(colour,) for colour in position.players],
            }
            if not (choices := by_pick.get(pick.what)):
                return
            move = move._replace(words=(*move.words, *rng.choice(choices)))
        yield move
