"""The peer of events: multilingual MiniLM and its library's community detection, a month at a time.

    PYTHON benchmarks/minilm_peer.py FOLDER OUTPUT SECONDS FIRST_MONTH

PYTHON has `sentence-transformers`. A month is begun only if it is likely to end within SECONDS of CPU.
OUTPUT gets, as JSON, the months, their stories, the seconds, and the events at each threshold.
"""

import json
import sys
import time
from itertools import groupby
from pathlib import Path

from harness import read_stories, story_files
from sentence_transformers import SentenceTransformer, util

THRESHOLDS = (0.55, 0.6, 0.65, 0.7, 0.75, 0.8)


def main(folder, output, budget, first_month):
    model = SentenceTransformer("sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2")
    model.max_seq_length = 64  # the title and the lead
    stories = sorted((each for file in story_files(folder) for each in read_stories(file)), key=month_of)
    done = {"months": [], "stories": 0, "seconds": 0.0, "events": {each: [] for each in THRESHOLDS}}
    for month, group in groupby((each for each in stories if month_of(each) >= first_month), month_of):
        some, started = list(group), time.process_time()
        if done["stories"] and done["seconds"] * (1 + len(some) / done["stories"]) > float(budget):
            break
        texts = [f"{story['title']}. {story['text']}" for story in some]
        vectors = model.encode(texts, convert_to_tensor=True, normalize_embeddings=True)
        encoded = time.process_time()
        for threshold, events in done["events"].items():
            found = util.community_detection(vectors, threshold, min_community_size=2)
            events += ([some[place]["id"] for place in community] for community in found)
        # A user would try one threshold.
        done["seconds"] += encoded - started + (time.process_time() - encoded) / len(THRESHOLDS)
        done["stories"] += len(some)
        done["months"].append(month)
    Path(output).write_text(json.dumps(done))


def month_of(story):
    return story["date"][:7]


if __name__ == "__main__":
    main(*sys.argv[1:]) if len(sys.argv) == 5 else sys.exit(__doc__)
