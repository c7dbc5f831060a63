"""The error that users see without a traceback."""


class UserError(Exception):
    """Something a user can put right. The message gives the cause and a remedy."""
