"""What people are shown of similar cases, in the terminal and on the page. Every string is plain text."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from decidendi.explain.similar import NO_OUTCOME, Index, Names, Similar
from decidendi.render.wording import counted

_LONGEST_CONCLUSION = 160


@dataclass(frozen=True)
class SimilarView:
    name: str
    particulars: str
    """The year and the states."""
    articles: dict[str, dict[str, str]]
    """Under "Violated" and the like, each article's short name and its full one."""
    conclusion: str
    """In the corpus's words, for a case with no outcome."""
    passage: str
    paragraph: int | None
    link: str | None


def view_groups(groups: Mapping[str, Sequence[Similar]], names: Names) -> dict[str, list[SimilarView]]:
    """The cases under each outcome's heading."""
    return {
        "No outcome recorded" if outcome == NO_OUTCOME else f"Outcome: {outcome}": [
            _view(one, names) for one in found
        ]
        for outcome, found in groups.items()
    }


def notice(index: Index) -> str:
    return (
        f"The nearest of {counted(len(index), 'case')} in {index.manifest.corpus}, each with its closest "
        f"passage. They are listed however far they are, and need not be authority. {index.manifest.credit}"
    ).strip()


def _view(one: Similar, names: Names) -> SimilarView:
    case = one.case
    others = [label for label in case.at_issue if label not in case.violated]
    listed = {"Violated": case.violated, "Also at issue" if case.violated else "At issue": others}
    conclusion = case.conclusion if case.outcome is None else ""
    if len(conclusion) > _LONGEST_CONCLUSION:
        conclusion = f"{conclusion[:_LONGEST_CONCLUSION]}…"
    return SimilarView(
        name=case.name,
        particulars=" · ".join(
            filter(None, (str(case.year or ""), ", ".join(map(names.state, case.states))))
        ),
        articles={
            title: {names.article(label): names.subject(label) for label in labels}
            for title, labels in listed.items()
            if labels
        },
        conclusion=conclusion,
        passage=one.passage,
        paragraph=one.paragraph,
        link=case.link,
    )
