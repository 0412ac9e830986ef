"""Everything that a person reads, in English and Italian, and the errors that carry it."""

from pensionati.words.errors import (
    HouseRuleError,
    IllegalMove,
    InputError,
    PensionatiError,
    cause_of,
)
from pensionati.words.spelling import did_you_mean, nearest, quote
from pensionati.words.text import (
    LANGUAGES,
    Text,
    Wording,
    as_text,
    check_lang,
    in_every_language,
    say,
)
from pensionati.words.warnings import PensionatiWarning, collecting_warnings, warn

__all__ = [
    "LANGUAGES",
    "HouseRuleError",
    "IllegalMove",
    "InputError",
    "PensionatiError",
    "PensionatiWarning",
    "Text",
    "Wording",
    "as_text",
    "cause_of",
    "check_lang",
    "collecting_warnings",
    "did_you_mean",
    "in_every_language",
    "nearest",
    "quote",
    "say",
    "warn",
]
