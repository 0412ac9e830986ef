"""The gallery deals a game under each idea, and shows that idea's code."""

from pensionati import Gallery, idea


def test_an_idea_is_chosen_and_its_game_is_found_again_as_it_was_left():
    gallery = Gallery("toll", lang="it")
    gallery.play(gallery.game.legal_moves()[0])
    first = gallery.game
    gallery.guard(gallery._choose)("idea", "ambulance")
    assert gallery.game.rules == idea("ambulance")
    assert "class Ambulance" in str(gallery._code.get_state())
    gallery.guard(gallery._choose)("idea", "toll")
    assert (gallery.game, len(first.history)) == (first, 1)
    gallery.close()
