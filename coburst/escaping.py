"""Users' text, written so that no terminal, spreadsheet or XML parser takes it for a command."""

import re

XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"

#: The control characters, apart from tabs and line ends.
CONTROL = r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]"
#: How a cell starts that a spreadsheet would run. An apostrophe in front stops that.
FORMULA = r"'*\s*[=+\-@]"
#: Scripts need "-ism" or an id "@home" as it is. Such a cell can call nothing without one of ( | !
CAN_CALL = r"^\s*=|^'|[(|!]"

#: The characters that set the direction of text, and show nothing themselves.
DIRECTIONS = "[\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]"
_RIGHT_TO_LEFT = "[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\U0001e800-\U0001efff]"
#: From one such letter to the last before the next column, arrow or item of a list.
_RIGHT_TO_LEFT_RUN = f"{_RIGHT_TO_LEFT}(?:(?:(?!  |, )[^\t\n→])*{_RIGHT_TO_LEFT})?"


def isolated(text: str) -> str:
    """For a terminal, which would otherwise swap an Arabic cell with the number or the cell after it."""
    return re.sub(_RIGHT_TO_LEFT_RUN, "\u2067\\g<0>\u2069", re.sub(DIRECTIONS, "", text))


def printable(text: str) -> str:
    """On one line, and without the characters that would be commands to a terminal."""
    return re.sub(rf"{CONTROL}|[\t\n\r]", " ", text)


def tab_cell(text: str) -> str:
    """One printable cell of tab-separated text, which coburst's readers take back as it was."""
    if re.match(FORMULA, text) and re.search(CAN_CALL, text):
        return "'" + text
    # A reader would take the quotes off, and might find a formula inside.
    return '"' + text.replace('"', '""') + '"' if text.lstrip().startswith('"') else text


def json_safe(document: str) -> str:
    """JSON lets some control characters stand unescaped."""
    return re.sub(r"[\x7f-\x9f]", lambda control: f"\\u{ord(control[0]):04x}", document)


def xml_safe(text: str) -> str:
    """XML has no way to write most of these, even escaped."""
    return re.sub(rf"{CONTROL}|[\ufffe\uffff]", " ", text)
