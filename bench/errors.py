class BadInputError(Exception):
    """The user's file or argument is at fault. The message is one line."""
