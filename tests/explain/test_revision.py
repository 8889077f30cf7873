from hypothesis import given
from hypothesis import strategies as st

from decidendi.documents.document import Document
from decidendi.explain.revision import Change, Revision

WORDS = st.text("ab 😀\r\n", max_size=12)


@given(WORDS, st.lists(st.tuples(st.integers(0, 20), st.integers(0, 6), WORDS), max_size=6))
def test_restoring_each_change_gives_back_the_original(original, edits):
    revision, text = Revision(Document(original)), original
    for start, length, words in edits:
        start, end = min(start, len(text)), min(start + length, len(text))
        revision, text = revision.edit(start, end, words), text[:start] + words + text[end:]
    assert revision.text == text
    for change in reversed(revision.changes):
        revision = revision.edit(change.start, change.end, change.was)
    assert (revision.text, revision.changes) == (original, ())


def test_an_edit_of_an_edit_is_one_change_and_pages_move_with_their_words():
    revision = (
        Revision(Document("One. Two. Three.", page_starts=(0, 10))).edit(5, 9, "Second.").edit(5, 12, "")
    )
    assert revision.changes == (Change(5, 5, "Two."),)
    assert revision.text[revision.document.page_starts[1] :] == "Three."
