"""The types that a knowledge base gives its items, as coburst's four."""

import re
import unicodedata

#: Not a thing that the news can name: a page about a name, or a list of other pages.
NO_THING = "none"

# Wikidata's commonest classes, the tags of taggers, and the nouns on which the names of classes end.
_WORDS = {
    "person": "q5 per person persons people human politician athlete player actor singer writer "
    "人 人物 人类 人類",
    "place": "q515 q6256 q3624078 q5119 q1549591 q1637706 q486972 q3957 q532 q35657 q5107 q23442 q4022 q8502 "
    "loc gpe fac place places location country state nation republic city capital town village settlement "
    "municipality commune province prefecture county district region territory area borough oblast continent "
    "island peninsula river lake sea ocean strait gulf mountain volcano desert airport building bridge "
    "地点 地點 地名 国家 國家 城市 地区 地區",
    "organisation": "q43229 q4830453 q783794 q891723 q6881511 q7278 q327333 q192350 q3918 q484652 q245065 "
    "q476028 q163740 q11032 org organisation organisations organization organizations company business "
    "enterprise corporation manufacturer party agency ministry department government legislature parliament "
    "court council committee commission institution institute university school bank airline club team union "
    "association federation alliance army newspaper broadcaster publisher band 组织 組織 机构 機構 公司",
    "other": "q11424 q482994 q7366 q134556 q571 q7725634 q5398426 q3305213 q7889 q13442814 q16521 q11446 "
    "other misc product event work film album song single book novel series episode painting game article "
    "taxon character ship software disease award treaty election war battle cyclone typhoon hurricane",
    NO_THING: "q4167410 q4167836 q13406463 q11266439 q101352 q202444 q12308941 q11879590 surname",
}
_TYPES = {word: kind for kind, words in _WORDS.items() for word in words.split()}
_ABOUT_A_NAME = re.compile(r"^wikimedia |disambiguation|\b(family|given) name$")
_AFTER_THE_NOUN = re.compile(r" (?:of|in|with|for|on|at|by|under) .*| ?\(.*")


def item_type(named: str) -> str | None:
    """The type "place" for Q515, "LOC" or "city in the United States". None for a class that is not known."""
    name = re.split("[/#:]", unicodedata.normalize("NFKC", named))[-1].replace("_", " ").lower().strip(" .")
    if _ABOUT_A_NAME.search(name):
        return NO_THING
    if name.startswith("fictional "):
        return "other"
    return _TYPES.get(_AFTER_THE_NOUN.sub("", name).rpartition(" ")[2])
