"""An index's articles and states as people say them."""

from decidendi.courts.registry import get_court


class Names:
    """Without a court, every value stands as the corpus wrote it."""

    def __init__(self, court: str | None) -> None:
        self._court = get_court(court) if court else None

    def subject(self, label: str) -> str:
        """Such as "Article 6: fair trial"."""
        return self._court.describe_label(label) if self._court else label

    def article(self, label: str) -> str:
        """Such as "Article 6"."""
        subject = self.subject(label)
        return label if subject == label else subject.partition(":")[0]

    def state(self, code: str) -> str:
        return self.all_of_state(code)[0]

    def all_of_state(self, code: str) -> tuple[str, ...]:
        respondent = self._court.respondents.get(code) if self._court else None
        return (respondent.name, *respondent.other_names) if respondent else (code,)
