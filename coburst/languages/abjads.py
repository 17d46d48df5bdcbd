"""How the letters of the Arabic and Hebrew scripts sound. Both leave most vowels unwritten."""

from anyascii import anyascii

#: The letters that also write long vowels.
_VOWELS = {"اآأإאעع": "a e i o", "وؤו": "u o w v ou wa", "يیىئےי": "i y e ee ei ya", "ةה": "a h ah ha"}
#: Where a letter stands in for a foreign sound, too.
_CONSONANTS = {
    "بב": "b p v",
    "فפף": "f v p",
    "ج": "j g",
    "غ": "gh g",
    "قכךק": "k q c",
    "كک": "k c",
    "سס": "s c",
    "شש": "sh ch s",
    "زז": "z s",
}
_VOWEL_OF, _CONSONANT_OF = (
    {letter: sounds.split() for letters, sounds in table.items() for letter in letters}
    for table in (_VOWELS, _CONSONANTS)
)


def is_abjad(character: str) -> bool:
    return "\u05d0" <= character <= "\u06ff" and character.isalpha()


def abjad_readings(letter: str) -> list[str]:
    if letter in _VOWEL_OF:
        return _VOWEL_OF[letter]
    sounds = _CONSONANT_OF.get(letter) or [anyascii(letter).lower()]
    return sounds + [sounds[0] + vowel for vowel in "aei"]
