"""The root of every error that a user can act on."""


class CoburstError(Exception):
    """A failure whose message is one line that names the cause and, where there is one, the fix."""


class InputError(CoburstError):
    """A file, option or name that cannot be used as given."""


class DatabaseError(CoburstError):
    """Neo4j cannot be started, reached or used."""
