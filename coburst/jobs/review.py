"""What a reviewer meant by the marks and the edited targets of an export."""

import logging
from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from coburst.cypher.corrections import Correction, Result
from coburst.cypher.term_search import Term
from coburst.errors import InputError

if TYPE_CHECKING:
    from coburst.readers.review import Reviewed

log = logging.getLogger("coburst")

#: Scores are stored to four places.
_SAME_NUMBER = 5e-5
_LINES_NAMED = 5
_STOPS = ".,;。，；"


class Judgement(NamedTuple):
    """A verdict on a pair, as the user spelled it."""

    source: str
    target: str
    accepted: bool
    #: How the target is to be written. None leaves that as it is.
    preferred: str | None = None
    #: Whether the capitals of `target` are meant, as in NATO for Nato.
    capitals: bool = False
    #: What a message about it starts with.
    where: str = ""


def judgements_in(
    name: str,
    rows: Sequence["Reviewed"],
    results: Mapping[str, Mapping[Term, Result]],
    earlier: Sequence[Correction],
    is_respelling: Callable[[Term, str], bool],
) -> list[Judgement]:
    """The marks and the edits. `results` holds the stored translations of each row's source."""
    listed = {(row.source, row.target.lower()) for row in rows}
    judged = {(each.source.text, each.target.display.lower()) for each in earlier}
    # A whole column in one letter case is a spreadsheet's doing, and says nothing about any pair.
    column = "".join(row.target for row in rows)
    capitals = len(rows) <= _LINES_NAMED or not (column.islower() or column.isupper())
    judgements, stale = [], []
    for row in rows:
        where, options, accepted = f"{name}, line {row.line}: ", results[row.source], row.accepted
        own, target, preferred = spelled(row.target, options), row.target, row.preferred
        shown = [term for term, result in options.items() if _shows(row, result)]
        settled = (row.source, target.lower()) in judged
        if len(shown) == 1 and own != shown[0] and not settled:
            old = _printed(shown[0], options)
            if accepted is False:
                raise InputError(
                    f"{where}the target was {old!r}, and the new one is marked as wrong. "
                    "Clear the mark to replace it, or put the old one back to reject it."
                )
            accepted = True
            # A copy of a row, beside the row itself, adds a second translation.
            is_copy = (row.source, old.lower()) in listed
            if not is_copy and is_respelling(shown[0], target):
                log.info("%s%s is now written %s for %s.", where, old, target, row.source)
                target, preferred = old, preferred or target
            elif not is_copy:
                log.info("%s%s replaces %s for %s.", where, target, old, row.source)
                judgements.append(Judgement(row.source, old, False, where=where))
        elif own and capitals and accepted is not False:
            form = _without_stop(target, own)
            # An unmarked row in the news's own form may be older than the preference.
            if form != _printed(own, options) and (accepted or form != own.display):
                preferred = preferred or form
        if accepted is not None or preferred:
            judgements.append(
                Judgement(row.source, target, accepted is not False, preferred, capitals, where)
            )
        elif own is None and not settled:
            stale.append(row.line)
    if stale:
        lines = ", ".join(map(str, stale[:_LINES_NAMED])) + ", ..." * (len(stale) > _LINES_NAMED)
        message = "%s: %d unmarked rows are not among the stored results (line %s). Mark them to apply them."
        log.warning(message, name, len(stale), lines)
    return judgements


def spelled(typed: str, options: Mapping[Term, Result]) -> Term | None:
    """Another letter case or a stray full stop makes no other term."""
    plain = {typed.lower(), typed.lower().rstrip(_STOPS)}
    preferred = (term for term in options if typed == _printed(term, options))
    exact = (term for term in options if typed == term.display)
    loose = (
        term for term in options if plain & {_printed(term, options).lower(), term.display.lower(), term.text}
    )
    return next(preferred, None) or next(exact, None) or next(loose, None)


def _printed(term: Term, options: Mapping[Term, Result]) -> str:
    """As an export has it."""
    return str(options[term].get("preferred", term.display))


def _without_stop(typed: str, term: Term) -> str:
    """The last full stop of U.S. or Inc. is no stray one."""
    bare = typed.rstrip(_STOPS)
    return typed if "." in bare or term.display.endswith(".") else bare


def _shows(row: "Reviewed", result: Result) -> bool:
    """Whether a row was exported from this result. A lexicon's own entries are not exported."""
    return (
        "score" in row.numbers
        and bool(result.get("accepted") or not result.get("seed"))
        and all(abs(result.get(name, -1) - value) < _SAME_NUMBER for name, value in row.numbers.items())
    )
