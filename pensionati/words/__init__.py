"""Everything that a person reads, in English and Italian, and the errors that carry it."""

from pensionati.words.errors import HouseRuleError, IllegalMove, InputError
from pensionati.words.spelling import did_you_mean, nearest, quote
from pensionati.words.text import LANGUAGES, Text, Wording, as_text, check_lang, say

__all__ = [
    "LANGUAGES",
    "HouseRuleError",
    "IllegalMove",
    "InputError",
    "Text",
    "Wording",
    "as_text",
    "check_lang",
    "did_you_mean",
    "nearest",
    "quote",
    "say",
]
