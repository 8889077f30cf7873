"""The Convention's substantive articles: "6" is Article 6, and "P1-1" is Article 1 of Protocol No. 1."""

import re

NAMES = {
    "2": "life",
    "3": "torture and ill-treatment",
    "4": "slavery and forced labour",
    "5": "liberty and security",
    "6": "fair trial",
    "7": "no punishment without law",
    "8": "private and family life",
    "9": "thought, conscience and religion",
    "10": "freedom of expression",
    "11": "assembly and association",
    "12": "marriage",
    "13": "effective remedy",
    "14": "discrimination",
    "18": "misuse of restrictions on rights",
    "P1-1": "property",
    "P1-2": "education",
    "P1-3": "free elections",
    "P4-1": "imprisonment for debt",
    "P4-2": "freedom of movement",
    "P4-3": "expulsion of nationals",
    "P4-4": "collective expulsion of aliens",
    "P6-1": "death penalty",
    "P7-1": "safeguards in the expulsion of aliens",
    "P7-2": "appeal in criminal matters",
    "P7-3": "compensation for wrongful conviction",
    "P7-4": "not being tried or punished twice",
    "P7-5": "equality between spouses",
    "P12-1": "general ban on discrimination",
    "P13-1": "death penalty in all circumstances",
}

SUBSTANTIVE = frozenset(NAMES)
"""The articles that guarantee a right, as against those on the Court's procedure and the treaty's reach."""

# The 2019 corpus labels whole protocols, and a State can also be found in breach of these duties.
_OTHER_NAMES = {
    "1": "duty to respect human rights",
    "15": "derogation in an emergency",
    "17": "abuse of rights",
    "25": "individual petition (before 1998)",
    "34": "individual application",
    "38": "duty to cooperate with the Court",
    "46": "execution of judgments",
    "P1": "property, education, free elections",
    "P4": "movement and expulsion",
    "P6": "death penalty",
    "P7": "expulsion, criminal justice, spouses",
    "P12": "general ban on discrimination",
    "P13": "death penalty in all circumstances",
}

_LABEL = re.compile(r"(?:P([0-9]{1,2})(?:-|$))?([0-9]{0,2})")


def describe_article(label: str) -> str:
    """An article in words, "6" as "Article 6: fair trial". Any other label comes back as it is."""
    name = NAMES.get(label) or _OTHER_NAMES.get(label)
    if name is None:
        return label
    protocol, article, _ = sort_key(label)
    parts = [f"Article {article}"] * bool(article) + [f"Protocol {protocol}"] * bool(protocol)
    return f"{' of '.join(parts)}: {name}"


def sort_key(label: str) -> tuple[int, int, str]:
    """The Convention's own order: 2, 10, P1-1, P4-2, P12-1."""
    match = _LABEL.match(label)
    protocol, article = match.groups() if match else (None, None)
    return int(protocol or 0), int(article or 0), label


def merge_protocol(label: str) -> str:
    """A protocol's article as the 2019 corpus labels it: "P1-1" as "P1"."""
    return label.partition("-")[0]
