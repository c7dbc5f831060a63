"""The errors that users see without a traceback."""

REMEDIES = {
    ("no space left", "disk quota exceeded", "file too large"): (
        "The disk is full. Free some space and build again: what was finished is kept."
    ),
    ("out of memory error", "unable to allocate"): (
        "There is not enough memory. Raise the var `memory_limit` or lower `threads`, "
        "and build again: what was finished is kept."
    ),
    ("permission denied", "read-only file system"): (
        "Check the permissions: a workspace must be writable, and its dumps readable."
    ),
}


class UserError(Exception):
    """Something a user can put right. The message gives the cause and a remedy."""


def explain(error: object) -> str:
    """An error's text, with a remedy where the machine has run out of something."""
    text = str(error)
    for signs, remedy in REMEDIES.items():
        if remedy not in text and any(sign in text.lower() for sign in signs):
            return f"{text}\n{remedy}"
    return text
