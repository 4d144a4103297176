"""Our own errors. Each message is written for the person who caused it."""


class CowsBullsError(Exception):
    """Base of every error that this package raises on purpose."""


class RulesError(CowsBullsError, ValueError):
    """The rules or options asked for make no game."""


class IllegalGuess(CowsBullsError, ValueError):
    """The word cannot be played here."""


class ImpossibleReply(CowsBullsError, ValueError):
    """No secret could give this reply under the rules."""


class NoCandidates(CowsBullsError):
    """No word fits the replies, so there is nothing to guess."""


class WordListError(CowsBullsError, ValueError):
    """A word list cannot be read or used."""


class StrategyError(CowsBullsError):
    """A strategy is unknown, or it failed."""


class TreeError(CowsBullsError, ValueError):
    """A tree is damaged, wrong, or made for another game."""


class SavedDataError(CowsBullsError, ValueError):
    """A saved game or a link is damaged, or comes from a newer version."""


class Cancelled(CowsBullsError):
    """The caller stopped a long computation."""
