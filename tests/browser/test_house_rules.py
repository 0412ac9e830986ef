"""House rules' questions, prices and secrets, by mouse and by keyboard."""

from playwright.sync_api import expect

GAME = """
from pensionati import Game, HouseRule, Rules, Table, question
from pensionati.variants.ideas import IDEAS

class Bids(HouseRule):
    def on_set_up(self, draft):
        draft.ask(draft.position.players[0], self.bid)

    @question("How much do you bid?", options=range(1000))
    def bid(self, draft, amount):
        draft.charge(draft.who, amount)

ideas = [IDEAS[name]() for name in ("sock", "errand", "toll", "market")]
game = Game(Rules(house_rules=[Bids(), *ideas]), players=2, seed=1)
"""


def test_questions_prices_and_secrets_on_a_shared_screen(lab):
    notebook = lab.open(GAME + "table = Table(game, view='players')\ntable")
    table, names = notebook.table(), {}
    exec(GAME, names)
    twin, keys, options = (
        names["game"],
        table.page.keyboard,
        table.root.locator(".pn-options button"),
    )
    first, second = twin.players

    def uncover(colour):
        expect(table.message).to_contain_text("covered")
        expect(options).to_have_count(0)
        table.click(f"reveal:{colour}")
        expect(table.at(f"reveal:{colour}")).to_have_count(0)

    uncover(first)
    table.root.locator(".pn-find").fill("77")
    expect(options.filter(visible=True)).to_have_count(19)
    keys.press("Enter")
    keys.press("Enter")
    twin.play("bid 77")
    expect(table.root.locator(".pn-hand .pn-lit:focus")).to_have_count(1)
    keys.press("2")
    twin.play(twin.legal_moves()[1])
    uncover(second)
    table.make(twin.legal_moves()[0], twin)

    uncover(first)
    table.at(f"cell:{twin.entry.position.goal(first)}").hover()
    expect(table.root.locator(".pn-tip")).to_contain_text("Errand")
    expect(table.message).to_contain_text("Push costs €10.")
    for _ in range(2):
        table.make(next(move for move in twin.legal_moves() if move.kind == "push"), twin)

    expect(options).to_have_count(4)
    table.photograph("house-market")
    table.click_fast(options.first)
    twin.play(twin.legal_moves()[0])
    table.shows(len(twin.history))
    expect(options.first).to_have_attribute("data-act", f"tile:{twin.legal_moves()[0].tiles[0]}")
    keys.press("4")
    twin.play("take bag")
    expect(table.message).to_contain_text("covered")
    expect(table.root.locator(f'.pn-player[data-colour="{first}"]')).to_contain_text("−€97")
    assert notebook.python("", "[game.position(), len(table.errors)]") == [twin.position(), 0]
    assert lab.page_errors == []
