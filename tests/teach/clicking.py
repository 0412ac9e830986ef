"""A learner who does just what some words say to click, in either language."""

import re

from pensionati.engine.moves.kind import Move
from pensionati.engine.moves.move_words import capitalised, kind_name, option_labels
from pensionati.engine.state.tiles import name_tile
from pensionati.teach.attempt import Attempt
from pensionati.widgets.table.picking import Picker
from pensionati.words import say

# What the shipped lessons call things, with the action of the tile or the click that is meant.
TILES = {
    "the cane|il bastone": "cane",
    "the footprints|le impronte": "walk",
    "the traffic light|il semaforo": "light",
    "the taxi tile|la tessera taxi": "taxi",
    "the bus tile|la tessera autobus": "bus",
    "the masked tile|la maschera": "mug",
    "the cap|il berretto": "police",
}
SPOTS = {
    "the left end of row 4|a sinistra della fila 4": "lane:a4 right",
    "the blue pensioner|il pensionato blu": "player:blue",
    "one of the blue cars|una delle auto blu": "cell:h6",
}


def _names(attempt, lang):
    """Each thing's name as a pattern, with its click, as the position now stands."""
    position, solver = attempt.game.entry.position, attempt.solver
    legal, names = position.legal_moves(), dict(SPOTS)
    for id in {id: 0 for move in legal for id in move.tiles}:
        tile = position.referee.tiles[id]
        called = [words for words, action in TILES.items() if action == tile.action]
        called += [rf"\b(the |il |l’){tile.steps}\b"] * bool(tile.steps)
        called += [rf"(the tile “|la tessera ){re.escape(name_tile(tile).render(lang))}"]
        names.setdefault("|".join(called), []).append(f"tile:{id}")
    for cell in position.referee.town.kind:
        names[rf"\b{cell}\b"] = f"cell:{cell}"
    for move in legal:
        if move.kind == "push":
            cell, way = move.words
            names[rf"(the arrow at|la freccia in) {cell}\b"] = f"lane:{cell} {way}"
        label = option_labels(position).get(move)
        words = capitalised(label) if label else kind_name(position, move.kind)
        names[f"[“«]{re.escape(words.render(lang))}[”»]"] = move if label else move.kind
    for colour in position.players:
        names[re.escape(say("picking.player", lang, value=colour))] = f"player:{colour}"
    for cell in solver.asked[0].targets(solver.start)[:1]:
        names["the flag|la bandierina"] = f"cell:{cell}"
    return names | {"the home|l’ospizio": f"cell:{position.board.home}"}


def follow(lesson, words, lang):
    """The attempt after those clicks, and each prompt on the way. No click may be refused."""
    attempt, prompts, picker = Attempt(lesson), [], None
    left = words[re.search(r"[Cc]hoose|[Ss]cegli", words).start() :]
    while True:
        while reply := attempt.reply:
            attempt.play(reply)
        if attempt.verdict.state != "open":
            return attempt, prompts
        position = attempt.game.entry.position
        picker = picker or Picker(position, position.legal_moves())
        found = [(re.search(name, left), act) for name, act in _names(attempt, lang).items()]
        found = [pair for pair in found if pair[0]]
        assert found, f"Nothing more is named in {words!r}, and the goal is not met."
        match, act = min(found, key=lambda pair: pair[0].start())
        left = left[match.end() :]
        if isinstance(act, list):
            act = next(it for it in act if it not in picker.picked)
        if isinstance(act, Move) or ":" not in act:
            (move,) = (it for it in picker.ready if act in (it, it.kind))
        else:
            move = picker.pick(act)
        assert move is None or isinstance(move, Move), f"{match[0]}: {move.text}"
        if move:
            attempt.play(move)
            picker = None
        else:
            prompts.append(picker.prompt())
