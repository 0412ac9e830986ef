import pytest
from IPython.core.formatters import DisplayFormatter

import pensionati
from pensionati.words import say


@pytest.mark.parametrize("kind", ["Table", "School", "Playtest", "DeckEditor"])
def test_a_closed_panel_says_so_when_it_is_shown_again(kind):
    panel = getattr(pensionati, kind)(lang="it")
    panel.close()
    shown, _ = DisplayFormatter().format(panel)
    assert shown == {"text/plain": say("panel.closed", "it")}
