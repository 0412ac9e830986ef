from pensionati import Deck, Game, Rules, StayOutside, Table, preset


def test_a_click_loads_a_preset_and_keeps_the_deck():
    deck = Deck(tile for tile in Rules().deck if tile.id != 72)
    rules = Rules(deck=deck, hand_size=4, house_rules=[StayOutside()])
    table = Table(Game(rules, seed=1), page="rules")
    sheet = table.tabs.current.list
    assert 'aria-pressed="true">Balanced<' not in sheet.html
    sheet.act("preset:balanced")
    assert table.game.rules == preset("balanced").replace(deck=deck)
    assert 'aria-pressed="true">Balanced<' in sheet.html
    sheet.act("preset:as_written")
    assert table.game.rules == Rules(deck=deck)
    table.game.undo()
    table.game.undo()
    assert (table.game.rules, table.errors) == (rules, [])
    table.close()
