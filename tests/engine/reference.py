"""The rules again, as naively as they can be put: straight from the characters of the board.

It shares no code with the engine, and knows no house rules.
"""

from copy import deepcopy
from itertools import permutations

WAYS = {"down": (0, 1), "up": (0, -1), "right": (1, 0), "left": (-1, 0)}
SIDES = list(WAYS.values())
CORNERS = [(1, 1), (1, -1), (-1, 1), (-1, -1)]


def xy(cell):
    return ord(cell[0]) - ord("a"), int(cell[1:]) - 1


class Reference:
    def __init__(self, rules, position):
        self.rules, self.p = rules, deepcopy(position)
        self.who = position["to_move"]
        self.grid = {
            f"{chr(ord('a') + x)}{y + 1}": char
            for y, row in enumerate(rules.board.rows)
            for x, char in enumerate(row)
        }

    # The town

    def step(self, cell, way, times=1):
        x, y = xy(cell)
        return f"{chr(ord('a') + x + way[0] * times)}{y + way[1] * times + 1}"

    def near(self, cell, ways, char):
        return [to for way in ways if self.grid.get(to := self.step(cell, way)) == char]

    def exits(self, cell):
        return self.near(cell, SIDES, ".") or self.near(cell, CORNERS, ".")

    def faced(self, cell):
        return self.near(cell, SIDES, "~") if self.grid[cell] == "." else []

    def lanes(self):
        for cell in self.grid:
            for name, way in WAYS.items():
                if self.grid[cell] != "~" or self.step(cell, way, -1) in self.grid:
                    continue
                line = [c for n in range(26) if (c := self.step(cell, way, n)) in self.grid]
                if all(self.grid[c] == "~" for c in line):
                    yield f"{cell} {name}", line

    def crossings(self, cell, ways):
        for way in ways:
            over, to = self.step(cell, way), self.step(cell, way, 2)
            if (self.grid[cell], self.grid.get(over), self.grid.get(to)) == (".", "~", "."):
                yield over, to

    def on(self, cell):
        return self.rules.deck[self.p["street"][cell]]

    def on_foot(self, cell):
        doors = SIDES + CORNERS if self.rules.doors == "all_around" else SIDES
        if self.grid[cell] == "P":
            return self.near(cell, doors, ".")
        if self.grid[cell] != ".":
            return []
        crossings = list(self.crossings(cell, SIDES))
        if self.rules.diagonal_crossing:
            diagonals = self.crossings(cell, CORNERS)
            crossings += [(over, to) for over, to in diagonals if not self.near(over, SIDES, ".")]
        across = [
            to
            for over, to in crossings
            if self.on(over).vehicle == "police" or self.on(over).colour == self.who
        ]
        return self.near(cell, SIDES, ".") + self.near(cell, doors, "H") + across

    def journeys(self, start, points, onward):
        """The end of every way, found by trying them all. Turning back never gets further."""
        found = set()

        def go(before, cell, left):
            if self.rules.movement == "up_to" or not left or self.grid[cell] == "H":
                found.add(cell)
            for to in onward(cell) if left else ():
                if to != before:
                    go(cell, to, left - 1)

        go(None, start, points)
        return found - {start}

    def free(self, cell):
        rivals = [at for colour, at in self.p["pawns"].items() if colour != self.who]
        return self.rules.shared_squares or self.grid[cell] != "." or cell not in rivals

    # The legal moves

    def legal(self):
        p, rules = self.p, self.rules
        if p["phase"] == "over":
            return []
        hand, here = [rules.deck[id] for id in p["hands"][self.who]], p["pawns"][self.who]
        if p["phase"] == "defend":
            return ["yield", *(f"cane #{t.id}" for t in hand if t.action == "cane")]
        if p["phase"] == "alight":
            squares = [s for s in self.exits(here) if self.free(s)] or self.exits(here)
            return [f"alight {square}" for square in squares]
        moves = [
            f"{kind} {' '.join(f'#{t.id}' for t in tiles)} {words}"
            for kind, tiles, words in self.uses(hand, here)
            if p["tiles_used"] + len(tiles) <= rules.tiles_per_turn
            and not (rules.one_action_per_turn and p["tiles_used"])
        ]
        return moves + ["end"] * bool(p["tiles_used"] or rules.may_pass or not moves)

    def uses(self, hand, here):
        p, rules, lanes = self.p, self.rules, list(self.lanes())
        for t in hand:
            for end, lane in lanes:
                if rules.rider_pushed_off == "wrap" or lane[-1] not in p["pawns"].values():
                    yield "push", [t], end
            if t.action == "walk":
                for to in filter(self.free, self.journeys(here, t.steps, self.on_foot)):
                    yield "walk", [t], to
                for vehicle in ("taxi", "bus"):
                    tickets = [[other] for other in hand if other.action == vehicle]
                    for ticket in tickets if rules.ride_needs_ticket else [[]]:
                        for words in self.rides(here, vehicle, t.steps * rules.ride_factor):
                            yield vehicle, [*ticket, t], words
            if t.action == "light":
                for _, to in self.crossings(here, SIDES):
                    if self.free(to):
                        yield "light", [t], to
            if t.action == "police":
                for car, other in permutations(p["street"], 2):
                    if self.on(car).vehicle == "police":
                        yield "police", [t], f"{car} {other}"
            if t.action == "mug":
                for victim in filter(self.can_mug, p["players"]):
                    yield "mug", [t], victim

    def rides(self, here, vehicle, cells):
        riders = self.p["pawns"].values()
        for start in self.faced(here):
            if self.on(start).vehicle != vehicle or start in riders:
                continue
            stops = set()
            for ways in [[w] for w in SIDES] if self.rules.vehicle_motion == "slide" else [SIDES]:
                stops |= self.journeys(start, cells, lambda c, ways=ways: self.near(c, ways, "~"))
            for stop in stops - set(riders):
                if vehicle == "bus":
                    yield f"{start} {stop}"
                else:
                    yield from (f"{start} {stop} {s}" for s in self.exits(stop) if self.free(s))

    def limit(self, colour):
        return max(0, self.rules.hand_size - self.p["lost"][colour])

    def can_mug(self, victim):
        if victim == self.who or not self.p["hands"][victim]:
            return False
        police = [xy(cell) for cell in self.p["street"] if self.on(cell).vehicle == "police"]
        return self.limit(victim) > self.rules.min_hand and any(
            self.on(cell).colour == self.who
            and all(
                max(abs(xy(cell)[0] - x), abs(xy(cell)[1] - y)) > self.rules.police_range
                for x, y in police
            )
            for cell in self.faced(self.p["pawns"][victim])
        )

    # What a move does

    def after(self, notation, luck):
        """The next position. ``luck`` lists the tiles lost and drawn, and is used up."""
        p, rules, who = self.p, self.rules, self.who
        kind, *rest = notation.split()
        ids = [int(word[1:]) for word in rest if word[0] == "#"]
        words = rest[len(ids) :]
        for id in ids:
            p["hands"][who].remove(id)
            if kind != "push":
                p["bag" if kind == "police" else rules.spent_tiles].append(id)
        if p["phase"] == "act":
            p["tiles_used"] += len(ids)
        if kind == "push":
            lane = dict(self.lanes())[" ".join(words)]
            self.carry(dict(zip(lane, lane[1:] + lane[:1], strict=True)))
            p["bag"].append(p["street"][lane[0]])
            p["street"][lane[0]] = ids[0]
        if kind == "police" or (kind in ("taxi", "bus") and rules.vehicle_motion == "swap"):
            self.carry({words[0]: words[1], words[1]: words[0]})
        if kind in ("taxi", "bus") and rules.vehicle_motion == "slide":
            lines = ([self.step(words[0], way, n) for n in range(26)] for way in SIDES)
            line = next(line[: line.index(words[1]) + 1] for line in lines if words[1] in line)
            self.carry(dict(zip(line, line[-1:] + line[:-1], strict=True)))
        if kind in ("walk", "light", "taxi", "bus", "alight"):
            p["pawns"][who] = words[-1]
        if kind == "cane" and rules.cane_refill == "at_once":
            self.refill(who, luck)
        if kind == "yield":
            p["lost"][who] += 1
            p["hands"][who].remove(luck[0])
            loot = p["loot"][p["turn"]]
            (loot if rules.mugged_tile == "mugger" else p[rules.mugged_tile]).append(luck.pop(0))
        self.flow(kind, words, luck)
        for pile in (*p["hands"].values(), *p["loot"].values(), p["bag"], p["discard"], p["box"]):
            pile.sort()
        return p

    def carry(self, moved):
        street = self.p["street"]
        street.update({to: street[cell] for cell, to in moved.items()})
        self.p["pawns"] = {colour: moved.get(at, at) for colour, at in self.p["pawns"].items()}

    def refill(self, colour, luck):
        p = self.p
        while len(p["hands"][colour]) < self.limit(colour) and (p["bag"] or p["discard"]):
            if not p["bag"]:
                p["bag"], p["discard"] = p["discard"], []
            p["bag"].remove(luck[0])
            p["hands"][colour].append(luck.pop(0))

    def flow(self, kind, words, luck):
        p, rules = self.p, self.rules
        seat, players = p["players"].index(p["turn"]), p["players"]
        if kind == "mug":
            return p.update(phase="defend", to_move=words[0])
        if self.grid[p["pawns"][self.who]] == "H":
            if rules.final_refill:
                self.refill(self.who, luck)
            return p.update(phase="over", to_move=None)
        if kind != "alight":
            used_up = p["tiles_used"] >= (1 if rules.one_action_per_turn else rules.tiles_per_turn)
            if not used_up and kind not in ("bus", "end"):
                return p.update(phase="act", to_move=p["turn"])
            self.refill(p["turn"], luck)
            if p["pawns"][players[seat - 1]] in p["street"]:
                return p.update(phase="alight", to_move=players[seat - 1])
        if seat == len(players) - 1:
            if p["round"] >= rules.max_rounds:
                return p.update(phase="over", to_move=None)
            p["round"] += 1
        following = players[(seat + 1) % len(players)]
        return p.update(phase="act", turn=following, to_move=following, tiles_used=0)

    def result(self):
        p, rules = self.p, self.rules
        arrived = next((c for c, at in p["pawns"].items() if self.grid[at] == "H"), None)
        money = {
            c: sum(rules.deck[id].money for id in p["hands"][c] + p["loot"][c])
            + rules.arrival_bonus * (c == arrived)
            for c in p["players"]
        }
        top = tuple(c for c in p["players"] if money[c] == max(money.values()))
        if len(top) > 1 and (rules.tie == "arriver" or arrived in top):
            top = (arrived,)
        return top if arrived else (), money, arrived
