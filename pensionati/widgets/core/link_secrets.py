"""The secret that a link carries."""

import secrets

_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"
"""None can be taken for another by someone who has to type the link."""
_LENGTH = 16


def new_secret() -> str:
    return "".join(secrets.choice(_LETTERS) for _ in range(_LENGTH))


def is_secret(text: str) -> bool:
    """Whether ``new_secret`` could have made it."""
    return len(text) == _LENGTH and all(letter in _LETTERS for letter in text)


def same_secret(given: str, secret: str) -> bool:
    """It takes as long however much of a guess is right."""
    return secrets.compare_digest(given.encode(), secret.encode())
