"""Checks, draws and clicks an agent's A2UI, without a display. docs/python.md is the guide."""

from ._commands import check, dump, render
from ._errors import Error, StepError
from ._options import Catalog, Options
from ._results import Action, Picture, Problem, Severity
from ._session import Session
from ._source import Source

__all__ = [
    "Action",
    "Catalog",
    "Error",
    "Options",
    "Picture",
    "Problem",
    "Session",
    "Severity",
    "Source",
    "StepError",
    "check",
    "dump",
    "render",
]
