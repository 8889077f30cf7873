"""A case without the law that a court recites at its end. Users' facts have no such section."""

from dataclasses import replace
from itertools import pairwise

from decidendi.courts.preparation import Prepared
from decidendi.courts.registry import get_court


def story_alone(prepared: Prepared, court: str) -> Prepared:
    """The cut falls between two lines of the text: a single sentence is too little to tell law from fact."""
    text, sentences = prepared.document.text, prepared.sentences
    gaps = enumerate(pairwise(prepared.spans), 1)
    bounds = [0, *(place for place, (one, two) in gaps if "\n" in text[one[1] : two[0]]), len(sentences)]
    lines = [" ".join(sentences[start:end]) for start, end in pairwise(bounds)]
    end = bounds[get_court(court).story_length(lines)]
    return replace(prepared, spans=prepared.spans[:end], sentences=sentences[:end])
