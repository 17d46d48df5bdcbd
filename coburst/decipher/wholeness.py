"""Whether a pair is whole. Most wrong finds have the right subject, and a word too many or too few."""

import numpy as np

from coburst.arrays import Floats
from coburst.decipher.candidates import Candidates
from coburst.decipher.pairs import Features, Pairs
from coburst.decipher.parts import ends_in_category

#: Scores as the ranker gives them, and what they are worth unless the pair's form shows that it is whole.
_RANKED, _UNPROVEN = (0, 0.75, 0.8, 1), (0, 0.5, 0.72, 0.87)
#: What is left of a score if the form shows that the pair is not whole.
FLAWED = 0.45
#: A term is a piece of a longer one if one same word stands beside it so often.
_HELD = 0.75
#: From this sound score a name is whole, even if the same title always precedes it.
_UNMISTAKABLE = 6.5


def as_wholes(candidates: Candidates, pairs: Pairs, features: Features, score: Floats) -> Floats:
    """The scores, as the chances that each side also accounts for all of the other."""

    def value(name: str) -> Floats:
        return features.get(name, np.zeros(len(pairs), np.float32))

    material, composed = candidates.material, candidates.translation.compose(pairs)
    held, is_name = material.source.held[pairs.source], material.listener.is_name[pairs.target]
    is_glossed = value("whole gloss") > 0.5
    sound = value("sound odds") * (value("part sounds better") <= 0)
    by_sound = (sound > 3) & (value("weakest word") == 0) & (material.surplus.ordinary[pairs.source] == 0)
    by_parts = (value("source translated") > 0.99) & (value("weakest word") > 0)
    is_lopsided = abs(material.target.held[pairs.target] - held) > 0.8
    is_whole = (by_sound | by_parts & is_name) & ~is_lopsided | is_glossed & (score > _RANKED[1])

    # 放送协会 is followed by (NHK), but only as the end of 日本放送协会.
    # But what follows a category, as 州长 does in 哈尔科夫州, is no part of the name.
    held = np.where(ends_in_category(material.source), material.source.column("left"), material.source.held)
    held = held[pairs.source]
    is_piece = (held > _HELD) & (material.target.held[pairs.target] < _HELD / 2)
    is_piece |= (held > _HELD / 2) & (value("whole's gloss") > 0.5)
    is_piece &= np.maximum(sound, 0) < np.where(held > _HELD, _UNMISTAKABLE, 3)
    # Nothing in 纳尔吉斯穆罕默迪 says the last word of "Narges Mohammadi wins".
    says_more = material.composer.ordinary_words[pairs.target] & ~composed.target_mask != 0
    says_more &= (material.target_parts.sizes[pairs.target] > 1) & ~is_glossed & ~(is_name & by_sound)
    # Nor does "Ted Cruz" say the first word of 参议员克鲁兹.
    is_titled = (material.surplus.ordinary[pairs.source] % 2 == 1) & (composed.source_mask == 0) & (sound > 3)
    # In 播卡尔森, 播 is the end of a title, and no "Tucker".
    but_first = composed.source_mask == (1 << material.source_parts.sizes[pairs.source].astype(np.int64)) - 2
    is_titled |= but_first & (composed.target_mask % 2 == 0) & (value("sound of the rest") < 0) & is_name
    is_flawed = is_piece & ~by_parts | (says_more | is_titled) & ("translation" in features)
    if material.source.language.spaced:  # spaces show that one word is whole
        sizes = material.source_parts.sizes[pairs.source] * material.target_parts.sizes[pairs.target]
        is_flawed &= sizes > 1
        is_whole |= (sizes == 1) & (score < _RANKED[1])
    worth = np.where(is_whole, score, np.interp(score, _RANKED, _UNPROVEN))
    return np.asarray(np.where(is_flawed, FLAWED * score, worth), np.float32)
