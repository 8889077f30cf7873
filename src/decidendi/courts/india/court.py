"""The Supreme Court of India, as the library sees it."""

from decidendi.courts.court import Court
from decidendi.courts.india.sections import find_sections

_IN_WORDS = {"accepted": "accepted (allowed)", "rejected": "rejected (dismissed)"}

COURT = Court(
    name="india",
    title="Supreme Court of India",
    find_sections=find_sections,
    describe_label=lambda label: _IN_WORDS.get(label, label),
)
