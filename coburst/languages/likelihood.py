"""py3langid's model of languages, applied to many stories at once: its own call per story is too slow."""

from functools import cache
from typing import Any

import numpy as np
import polars as pl

from coburst.arrays import Floats, Ints, kernel, utf8_of


def log_likelihoods(texts: pl.Series) -> tuple[list[str], Floats]:
    """The codes of the languages, and [story, language] what `py3langid.rank` gives."""
    model = _model()
    automaton = np.asarray(model.tk_nextmove), np.asarray(model.tk_row), np.asarray(model.tk_output)
    scores = _scores(*utf8_of(texts), automaton, model.nb_ptc.astype(np.float32)) + model.nb_pc
    # Three-letter codes are dialects and small languages, which the model confuses with their neighbours.
    codes = sorted({code for code in model.nb_classes if len(code) == 2})
    # A language with two scripts, such as Serbian, has two columns.
    return codes, np.column_stack([scores[:, np.equal(model.nb_classes, code)].max(axis=1) for code in codes])


@cache
def _model() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE)


@kernel
def _scores(encoded: Ints, offsets: Ints, automaton: tuple[Ints, Ints, Ints], weights: Floats) -> Floats:
    """The automaton finds the runs of bytes that the model knows; `weights` is [run, language]."""
    moves, row_of_state, run_of_state = automaton
    scores = np.zeros((len(offsets) - 1, weights.shape[1]), np.float32)
    counts, found = np.zeros(len(weights), np.int32), np.empty(len(weights), np.int32)
    for story in range(len(scores)):
        state, distinct = 0, 0
        for byte in encoded[offsets[story] : offsets[story + 1]]:
            state = int(moves[np.int64(row_of_state[state]) * 256 + byte])
            run = run_of_state[state]
            if run >= 0:
                if not counts[run]:
                    found[distinct] = run
                    distinct += 1
                counts[run] += 1
        own = scores[story]
        for run in found[:distinct]:
            damped, row = np.float32(np.log1p(counts[run])), weights[run]
            for language in range(len(row)):
                own[language] += damped * row[language]
            counts[run] = 0
    return scores
