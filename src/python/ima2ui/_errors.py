"""What is raised, beside TypeError, ValueError and OSError for bad arguments."""


class Error(Exception):
    """The library could not do what was asked."""

    __module__ = "ima2ui"


class StepError(Error, AssertionError):
    """A step could not be played, or an expectation did not hold. Test frameworks count it as a failed test."""

    __module__ = "ima2ui"
