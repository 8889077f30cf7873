"""The European Court of Human Rights, as the library sees it."""

import re

from decidendi.courts.court import Court
from decidendi.courts.ecthr.articles import describe_article
from decidendi.courts.ecthr.respondents import RESPONDENTS
from decidendi.courts.ecthr.sections import find_sections
from decidendi.courts.ecthr.story import story_length

COURT = Court(
    name="ecthr",
    title="European Court of Human Rights",
    find_sections=find_sections,
    describe_label=describe_article,
    stated_targets=("outcome", "violated"),
    case_id=re.compile(r"(?<![0-9])001-[0-9]+"),
    story_length=story_length,
    respondents=RESPONDENTS,
)
