"""The errors that users meet. Each can be read in either language."""

from pensionati.words.text import Text, Wording, as_text


class PensionatiError(ValueError):
    """The base of the kit's errors. ``str()`` is in English, and ``sentence("it")`` in Italian."""

    def __init__(self, message: Wording) -> None:
        self.text: Text = as_text(message)
        super().__init__(self.text.render())

    def sentence(self, lang: str = "en") -> str:
        return self.text.render(lang)


class IllegalMove(PensionatiError):
    """A move that the rules refuse. The game is as it was."""


class InputError(PensionatiError):
    """A bad option, board, deck, position or file. Nothing has changed."""


class HouseRuleError(InputError):
    """A house rule raised, or gave an answer that makes no sense. The game is as it was."""


def cause_of(error: BaseException) -> str:
    """Any error as a message quotes it: its type, and what it says."""
    return f"{type(error).__name__}: {error}".removesuffix(": ")
