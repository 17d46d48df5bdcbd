"""One module per language, named by its ISO 639 code. Any other code gets the general `Language`."""

import os
import re
from functools import cache
from importlib import import_module
from importlib.util import find_spec

from coburst.errors import InputError
from coburst.languages.base import Language
from coburst.languages.southeast_asian import CODES, SoutheastAsian
from coburst.languages.unsegmented import Unsegmented

__all__ = ["Language", "bare_code", "language"]


def bare_code(code: str) -> str:
    """Without its region or script: "zh" for "zh-TW"."""
    return re.split("[-_]", code.strip().lower())[0]


@cache
def language(code: str, low_resource: bool = False) -> Language:
    """The language with this code, such as "zh" or "zh-TW"."""
    code = bare_code(code)
    if not re.fullmatch("[a-z]{2,3}", code):
        raise InputError(f"'{code}' is not a language code: --language takes one such as zh, en or hi")
    kind = _kind(code, low_resource)
    extra, modules = kind.extra
    if not all(map(find_spec, modules)):
        raise InputError(f"The language '{code}' needs a segmenter: pip install 'coburst[{extra}]'")
    return kind(code)


def _kind(code: str, low_resource: bool) -> type[Language]:
    # For measuring what a module adds, which shows how a language without one fares.
    if code in os.environ.get("COBURST_WITHOUT_MODULES", "").split(","):
        return Unsegmented if code in ("zh", "ja") else Language
    if code in CODES:
        return SoutheastAsian
    if code == "zh" and low_resource:
        from coburst.languages.zh import BareChinese

        return BareChinese
    module = f"{__name__}.{code}"
    return import_module(module).LANGUAGE if find_spec(module) else Language
