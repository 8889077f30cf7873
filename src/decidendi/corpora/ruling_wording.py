"""The words in which a court rules, for finding them where they should not be."""

import re

_SO = r"(?:(?:accordingly|therefore|hereby|thus|consequently|also|partly),? ){0,2}"
_BECOMES = r"(?:is|are|stands?|(?:must|shall|will) be|fails? and (?:is|are))"
# In the present tense only: the facts tell of lower courts' rulings in the past. Each pattern opens with a
# plain word, which `re` finds many times faster than a choice of words.
_FORMULAS = tuple(
    re.compile(formula.replace(" ", r"\s{1,4}"))
    for formula in (
        r"for\x20these reasons,? the (?:court|commission)\b(?! of)",
        r"par\x20ces motifs,? la (?:cour|commission)\b(?! d)",
        rf"there\x20has {_SO}(?:been (?:a|no)|not been an?y?) (?:violation|breach) of art\w*",
        r"declares (?:the )?(?:remainder of the )?(?:application|complaint)s? (?:in)?admissible",
        r"decides to strike the (?:application|case)s? out",
        rf"appeals?,? {_SO}{_BECOMES},? {_SO}(?:allowed|dismissed)",
        rf"petitions?,? {_SO}{_BECOMES},? {_SO}(?:allowed|dismissed)",
        rf"we(?<![a-z]we),? {_SO}(?:allow|dismiss) (?:the|this|these) (?:writ )?(?:appeal|petition)s?",
        r"appeals? (?:allowed|dismissed)\.?\s{0,9}\Z",
    )
)


def find_ruling_wording(text: str) -> str | None:
    """The first such formula in a text, in lower case."""
    text = text.lower()
    for formula in _FORMULAS:
        if found := formula.search(text):
            return " ".join(found[0].split()).rstrip(",.")
    return None
