"""Big Five personality analyses."""

from corememory.access.caller import READ, WRITE, Call
from corememory.api.table import operation
from corememory.profile.analyses import (
    Analyses,
    HistoryQuery,
    NewAnalysis,
    SavedAnalysis,
    read_analyses,
    save_analysis,
)
from corememory.upkeep.fold.run import freshen


@operation("Save a personality analysis", "write", WRITE, tool="plain")
def save_user_analysis(call: Call, args: NewAnalysis) -> SavedAnalysis:
    """Record your Big Five assessment of the user, each trait from 0 to 1. Call it after reading enough of
    their memories to judge. Earlier analyses are kept. Any client that reads memories can read the summary,
    so put nothing sensitive in it."""
    saved = save_analysis(call.space, args)
    freshen(call.space)
    return saved


@operation("Get the personality analysis", "read", READ, tool="plain")
def get_user_analysis(call: Call, args: HistoryQuery) -> Analyses:
    """The latest Big Five analysis, or null if there is none, and the history of analyses."""
    return read_analyses(call.space, args)
