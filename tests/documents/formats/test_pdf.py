import zlib
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from decidendi.documents import read_bytes

SCAN = "q 595 0 0 842 0 0 cm /Scan Do Q\n"
SENTENCE = "the applicant Ash was held in Strelsau for 14 days, and his ill-treatment appeal failed in May."
WORDS = SENTENCE.split()
sentences = st.lists(st.sampled_from(WORDS), min_size=12, max_size=90).map(" ".join)


@settings(max_examples=25, derandomize=True, deadline=None, database=None, phases=[Phase.generate])
@given(st.lists(sentences, min_size=8, max_size=16), st.sampled_from([0, 6]))
def test_printed_paragraphs_come_back_without_heads_or_page_numbers(write, upload, bodies, gap):
    paragraphs = [f"{number}. {' '.join(WORDS * 2)} {body} ended." for number, body in enumerate(bodies, 1)]
    assert upload(write.printed(paragraphs, gap=gap), "a.pdf") == ["\n".join(paragraphs) + "\n"]


def test_every_offset_has_its_page(write):
    pages = [write.line("It began and it", 500), "", write.line("went on.", 400)]
    [document] = read_bytes(write.pdf(pages), "a.pdf")
    assert document.text == "It began and it went on.\n"
    assert [document.page_at(document.text.index(word)) for word in ("It", "and", "went")] == [1, 1, 3]
    assert next(read_bytes(b"Text", "a.txt")).page_at(0) is None


def test_a_divided_word_is_mended_and_a_compound_keeps_its_hyphen(write, upload):
    lines = [
        "The applicant spoke of ill-",
        "treatment, and the appli-",
        "cant's treatment went on in de-",
        "tention.",
    ]
    page = "".join(write.line(text, 700 - 12 * index) for index, text in enumerate(lines))
    assert upload(write.pdf([page]), "a.pdf") == [
        "The applicant spoke of ill-treatment, and the applicant's treatment went on in detention.\n"
    ]


def test_footnotes_stamps_and_watermarks_go_but_a_small_quotation_stays(write, upload):
    first = (
        write.line("The suit", 300)
        + write.line("1", 304, x=120, size=6)
        + write.line("was filed late, and the tribunal of the district", 300, x=130)
        + write.line("1 Original Suit No. 151.", 200, size=8)
        + write.line("Digitally signed by", 500, x=10, size=5)
        + write.line("A. Clerk", 494, x=10, size=5)
        + write.line("Date: 2024.02.12", 488, x=10, size=5)
        + "BT /F 60 Tf 0.7 0.7 -0.7 0.7 200 400 Tm (DRAFT) Tj ET\n"
    )
    second = write.line("threw it out under this rule:", 700) + write.line(
        "1 year is the limit.", 200, size=8
    )
    assert upload(write.pdf([first, second]), "a.pdf") == [
        "The suit was filed late, and the tribunal of the district threw it out under this rule:\n"
        "1 year is the limit.\n"
    ]


def test_a_scan_is_refused_even_with_a_stamp_or_a_typed_cover(write, upload):
    stamped = SCAN + write.line("Scanned with a phone", 300)
    for pages in ([SCAN], [stamped, stamped], [write.line("A cover letter.", 700), SCAN, SCAN]):
        [message] = upload(write.pdf(pages), "a.pdf")
        assert message.endswith("run OCR on it first, for instance with ocrmypdf")


def test_an_encrypted_pdf_says_what_to_do(write, upload):
    key = f"<{'ab' * 32}>"
    lock = f"/Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O {key} /U {key} >> /ID [{key} {key}]"
    [message] = upload(write.pdf([write.line("Secret", 700)], lock), "a.pdf")
    assert message.startswith("a.pdf: is encrypted; open it with its password")


@pytest.mark.parametrize("name", ["a.pdf", "a.txt", "download"])
def test_many_threads_may_read_a_pdf_of_any_name(write, upload, name):
    data = write.printed(["The applicant was held for a very long time. " * 80])
    with ThreadPoolExecutor(4) as pool:
        texts = list(pool.map(lambda _: upload(data, name), range(8)))
    assert texts == [[("The applicant was held for a very long time. " * 80).strip() + "\n"]] * 8


def with_stream(write, entries, megabytes, layers=1):
    packer = zlib.compressobj()
    packed = b"".join(packer.compress(b" " * 10**6) for _ in range(megabytes)) + packer.flush()
    for _ in range(layers - 1):
        packed = zlib.compress(packed)
    entries = b"/Filter [%b] %b" % (b"/FlateDecode" * layers, entries)
    stream = b"\n9 0 obj << %b >> stream\r\n%b\nendstream endobj\n" % (entries, packed)
    return write.pdf([write.line("He was held.", 700)]).replace(b"trailer", stream + b"trailer")


def test_a_pdf_that_inflates_out_of_all_proportion_is_refused_but_pictures_do_not_count(write, upload):
    [message] = upload(with_stream(write, b"", 70), "a.pdf")
    assert message.startswith("a.pdf: unpacks to over 100 times its size")
    assert upload(with_stream(write, b"/Subtype/Image", 70), "a.pdf") == ["He was held.\n"]
    assert upload(with_stream(write, b"", 5), "a.pdf") == ["He was held.\n"]


def test_a_stream_that_is_deflated_twice_counts_at_its_full_size(write, upload):
    [message] = upload(with_stream(write, b"", 70, layers=2), "a.pdf")
    assert message.startswith("a.pdf: unpacks to over 100 times its size")
    assert upload(with_stream(write, b"", 5, layers=2), "a.pdf") == ["He was held.\n"]
