import json
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import decidendi
from decidendi.corpora.options import CorpusOptions
from decidendi.errors import DecidendiError
from decidendi.explain.similar import NO_OUTCOME, Index, build_index, parse_years, terms

CASES = [
    (
        "001-1",
        "violation",
        ["3"],
        "TUR",
        2005,
        "1. He lived in a village.\n2. Guards beat him with truncheons.",
    ),
    (
        "001-2",
        "no violation",
        ["3"],
        "TUR;GRC",
        2010,
        "He said that guards beat him. Doctors found no marks.",
    ),
    ("001-3", "violation", ["P1-1"], "POL", 2011, "Bulldozers flattened her orchard in a village."),
    ("own-4", None, ["10"], "", None, "Censors banned a newspaper that wrote of the guards."),
]


def corpus(cases=CASES):
    columns = ("id", "outcome", "at_issue", "Respondent", "year", "text")
    rows = [{"name": f"Case {case[0]}", **dict(zip(columns, case, strict=True))} for case in cases]
    return decidendi.load_corpus(rows, CorpusOptions(labels=("outcome", "at_issue")))


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("similar") / "index"
    build_index(corpus(), folder)
    return folder


@pytest.fixture(scope="module")
def index(folder):
    return Index.open(folder)


def ids(found):
    return [one.case.id for one in found]


def test_the_nearest_case_comes_with_its_particulars_and_closest_passage(index):
    record = index.search("Two guards beat her with truncheons.")[0].to_record()
    assert 0 < record.pop("score") < 1
    assert record == {
        "id": "001-1",
        "name": "Case 001-1",
        "year": 2005,
        "state": "TUR",
        "outcome": "violation",
        "conclusion": None,
        "violated": [],
        "at_issue": ["3"],
        "passage": {"paragraph": 2, "text": "Guards beat him with truncheons."},
        "link": "https://hudoc.echr.coe.int/eng?i=001-1",
    }


def test_a_case_finds_itself_and_only_an_item_id_has_a_link(index):
    [found] = index.search(CASES[3][-1], top=1)
    assert (found.case.id, found.case.link, found.paragraph) == ("own-4", None, None)
    assert found.score == pytest.approx(1, abs=0.01)


@pytest.mark.parametrize("text", ["Whisk eggs, sugar, flour.", "", "12 34"])
def test_a_text_that_shares_no_word_finds_nothing(index, text):
    assert index.search(text) == []


def test_cases_won_beside_cases_lost(index):
    groups = index.search_by_outcome("Guards beat him in a village.", top=1)
    assert [(outcome, ids(found)) for outcome, found in groups.items()] == [
        ("violation", ["001-1"]),
        ("no violation", ["001-2"]),
        (NO_OUTCOME, ["own-4"]),
    ]


@pytest.mark.parametrize(
    ("filters", "expected"),
    [
        ({"article": "p1-1"}, {"001-3"}),
        ({"state": "grc"}, {"001-2"}),
        ({"year": 2010}, {"001-2"}),
        ({"year": range(2005, 2011)}, {"001-1", "001-2"}),
        ({"year": "2010-"}, {"001-2", "001-3"}),
        ({"year": (None, 2009)}, {"001-1"}),
        ({"article": "3", "state": "POL"}, set()),
    ],
)
def test_filters(index, filters, expected):
    assert set(ids(index.search("guards in a village", **filters))) == expected


def test_filter_values_and_what_is_refused(index):
    assert vars(index.filters) == {
        "articles": ("3", "10", "P1-1"),
        "states": ("GRC", "POL", "TUR"),
        "years": (2005, 2010, 2011),
        "outcomes": ("violation", "no violation"),
    }
    with pytest.raises(DecidendiError, match="no state 'Turkey': it has GRC, POL, TUR"):
        index.search("guards", state="Turkey")
    with pytest.raises(DecidendiError, match="at least one"):
        index.search("guards", top=0)
    for years in ("soon", "-", "20101", "2011-2005"):
        with pytest.raises(DecidendiError, match="year"):
            parse_years(years)


def test_with_a_court_a_filter_may_be_given_as_it_is_shown(tmp_path):
    index = build_index(corpus(), tmp_path / "index", court="ecthr")
    for filters, expected in [
        ({"state": "greece"}, {"001-2"}),
        ({"state": "Türkiye", "article": "Article 3"}, {"001-1", "001-2"}),
        ({"article": "article 1 of protocol 1"}, {"001-3"}),
    ]:
        assert set(ids(index.search("guards in a village", **filters))) == expected


def test_threads_get_their_own_answers(index):
    with ThreadPoolExecutor(8) as pool:
        found = list(pool.map(lambda case: ids(index.search(case[-1], top=1)), CASES * 20))
    assert found == [[case[0]] for case in CASES] * 20


def test_a_judgment_is_searched_by_its_facts_alone(tmp_path):
    index = build_index(corpus(), tmp_path / "index", court="ecthr")
    facts = "THE FACTS\n4. Bulldozers flattened her orchard.\n"
    rest = (
        "THE LAW\n5. Guards beat him with truncheons.\nFOR THESE REASONS, THE COURT\nHolds as censors banned."
    )
    assert index.search(facts + rest) == index.search(facts)


def test_a_ruling_gives_the_outcome_only_of_a_case_without_labels(tmp_path):
    text = (
        "THE FACTS\n4. Guards beat him.\nTHE LAW\n5. That is so.\nFOR THESE REASONS, THE COURT\n"
        "1. Holds that there has been a violation of Article 3 of the Convention."
    )
    rows = [{"text": text, "label": "won"}, {"text": text, "label": None}]
    index = build_index(rows, tmp_path / "index", court="ecthr")
    assert [(case.outcome, case.violated) for case in index.cases] == [("won", ()), ("violation", ("3",))]


def test_a_model_is_kept_inside_and_lifts_cases_with_the_querys_articles(tmp_path):
    query = (Path(__file__).parents[2] / "examples" / "defamation.txt").read_text(encoding="utf-8")
    twins = [(f"on {article}", "violation", [article], "", 2000, query[:900]) for article in ("2", "10")]
    decidendi.load("ecthr").save(tmp_path / "model")
    build_index(corpus(twins), tmp_path / "index", decidendi.load(tmp_path / "model").predictor)
    shutil.rmtree(tmp_path / "model")
    assert ids(Index.open(tmp_path / "index").search(query[900:])) == ["on 10", "on 2"]


def test_without_a_model_the_neighbours_tell_the_articles(tmp_path):
    texts = ["Guards beat him.", "Guards beat him.", "Guards kicked him.", "Guards beat her."]
    cases = [(f"c{n}", "won", ["8" if n == 0 else "3"], "", 2000, text) for n, text in enumerate(texts)]
    index = build_index(corpus([*cases, CASES[2]]), tmp_path / "index")
    found = ids(index.search("Guards kicked her and beat him."))
    assert found.index("c1") < found.index("c0")


@pytest.mark.parametrize(
    ("texts", "query"),
    [(("法院认为被告殴打原告", "土地征收没有补偿"), "征收土地"), (("पुलिस ने पीटा", "भूमि का मुआवजा"), "मुआवजा")],
)
def test_other_scripts_and_a_plain_label_column(tmp_path, texts, query):
    rows = [{"id": str(n), "text": text, "label": n} for n, text in enumerate(texts)]
    [found] = build_index(rows, tmp_path / "index").search(query)
    assert (found.case.id, found.case.outcome) == ("1", "1")


@pytest.mark.parametrize("name", ["index.json", "cases.json", "vectors.safetensors", "sentences.bin"])
def test_a_damaged_or_missing_file_is_named(folder, tmp_path, name):
    copy = Path(shutil.copytree(folder, tmp_path / "copy"))
    (copy / name).write_bytes((copy / name).read_bytes()[:-9])
    with pytest.raises(DecidendiError, match=f"{name} is damaged"):
        Index.open(copy)
    (copy / name).unlink()
    with pytest.raises(DecidendiError, match=f"{name} is missing"):
        Index.open(copy)


def test_a_later_format_is_refused(tmp_path):
    (tmp_path / "index.json").write_text(json.dumps({"format_version": 2}))
    with pytest.raises(DecidendiError, match="index format 2 needs a later version"):
        Index.open(tmp_path)


def test_only_a_whole_index_replaces_an_earlier_one(tmp_path):
    def interrupted(cases):
        yield cases[0]
        raise KeyboardInterrupt

    out = tmp_path / "index"
    earlier = build_index(corpus(), out)
    with pytest.raises(KeyboardInterrupt):
        build_index(corpus(), out, track=interrupted)
    assert (len(Index.open(out)), list(tmp_path.iterdir())) == (4, [out])
    assert len(build_index(corpus(CASES[:2]), out)) == 2
    assert earlier.search("newspaper")[0].passage == CASES[3][-1]
    (out / "notes.txt").write_text("mine")
    with pytest.raises(DecidendiError, match=r"holds notes\.txt, which is no part of an index"):
        build_index(corpus(), out)


@given(st.lists(st.text().map(lambda text: " ".join(text.split())), max_size=5))
def test_terms_never_span_sentences(sentences):
    found, places = terms.find_terms(sentences)
    for place, sentence in enumerate(sentences):
        assert found[places == place].tolist() == terms.find_terms([sentence])[0].tolist()
