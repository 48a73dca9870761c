"""Tokens and join codes. Only a token's digest is ever stored."""

import hashlib
import secrets

# No vowels, nor F, K and T, so a code spells nothing rude; and none that look alike from the back row.
CODE_LETTERS = "BCDGHJLMNPRSVWXZ"
CODE_LENGTH = 5
HOST = "host"
"""The owner of the server. Any other owner of tables is a teacher."""


def new_token() -> str:
    return secrets.token_urlsafe(32)


def digest(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def new_code() -> str:
    return "".join(secrets.choice(CODE_LETTERS) for _letter in range(CODE_LENGTH))
