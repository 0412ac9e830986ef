"""How a game would have begun under other rules."""

from collections.abc import Sequence

from pensionati.engine.chance import Replayed, Seeded
from pensionati.engine.history.entries import Entry
from pensionati.engine.moves.turn import set_up, take_up
from pensionati.engine.rules.rules import Rules
from pensionati.engine.state.position import Position
from pensionati.engine.state.setup import check_deal, check_players, deal
from pensionati.words import InputError, Text


def opening(line: Sequence[Entry], rules: Rules, seed: int) -> Entry:
    """The first entry of a line's replay: the same deal, set up by the new rules."""
    first = line[0]
    start, old = first.position, first.position.rules
    if rules.referee.missing:
        raise InputError(Text.join(rule.describe() for rule in rules.referee.missing))
    if rules.board.rows != old.board.rows or rules.referee.tiles.keys() != old.referee.tiles.keys():
        raise InputError(Text("whatif.same_town"))
    check_players(rules, len(start.players))
    if rules.fingerprint == old.as_played.fingerprint:
        position = start.under(rules)
        return Entry(None, "start", position, first.draws, position.result, None, first.records)

    seeded = Seeded(seed, first.draws)
    # A rule that joined later is now set up at the start, with the luck that it had then.
    answers = [answer for e in line if e.kind in ("start", "rules") for answer in e.answers]
    chance = Replayed(answers, seeded)
    # A deal draws the whole street. Any other game began where its author put it.
    dealt = first.draws > len(start.street)
    if dealt and (first.records or start.extra or start.added_parts()):
        # House rules have had their say in this position, so the deal is made again without it.
        seeded.count = 0
        start = deal(old, len(start.players), seeded)
    position = _with_new_hands(start, rules, line, seed) if _is_fresh(start) else start
    draft = set_up(position.under(rules), chance) if dealt else take_up(position, rules, chance)
    position = draft.position
    return Entry(None, "start", position, seeded.count, position.result, None, (*draft.records,))


def _is_fresh(start: Position) -> bool:
    return (start.round, start.tiles_used) == (1, 0) and all(
        start.pawns[colour] == start.board.post
        and (len(start.hands[colour]) == start.hand_limit(colour) or start.referee.missing)
        for colour in start.players
    )


def order_of_use(line: Sequence[Entry]) -> dict[int, int]:
    """Each tile that comes into some entries, with how many others do so before it."""
    met = [id for entry in line for _, _, id, _, _ in entry.records if id is not None]
    return {id: at for at, id in enumerate(dict.fromkeys(met))}


def _with_new_hands(dealt: Position, rules: Rules, line: Sequence[Entry], seed: int) -> Position:
    """Cut or fill the hands, disturbing as little as can be of what happens later."""
    sizes = {colour: dealt.under(rules).hand_limit(colour) for colour in dealt.players}
    if all(size == len(dealt.hands[colour]) for colour, size in sizes.items()):
        return dealt
    check_deal(rules, len(dealt.players))
    soonest, chance = order_of_use(line), Seeded(seed)
    bag, hands = list(dealt.bag), {}
    for colour, size in sizes.items():
        hand = sorted(dealt.hands[colour], key=lambda id: soonest.get(id, len(soonest)))
        bag += hand[size:]
        while len(hand) < size and bag:
            hand.append(chance.choice([id for id in bag if id not in soonest] or bag))
            bag.remove(hand[-1])
        hands[colour] = tuple(sorted(hand[:size]))
    position = dealt.copy()
    position.hands, position.bag = hands, tuple(sorted(bag))
    return position
