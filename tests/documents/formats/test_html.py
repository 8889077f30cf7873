import pytest


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        (
            "<style>p{}</style><p><span>Russi</span><span>a</span> &amp;\n Co<p>Next<br>line",
            "Russia & Co\nNext\nline",
        ),
        (
            "<title>T</title><nav>Home</nav><p>Facts</p><script>'<p>x'</script><footer>Cookies</footer>",
            "Facts",
        ),
        ("<div>Subscribe</div><main><p>Facts</p></main><div>More</div>", "Facts"),
        ('<div hidden><div>a</div>b</div><p style="display: none">c<p>Facts', "Facts"),
        ('<p>Facts<a href="#_ftn1">[1]</a>.</p><div id="_ftn1"><p>A note.</p></div>', "Facts."),
        (
            '<ol start="4"><li><p>One</p><ol type="a"><li>in</ol><li>Two</ol><ul><li>x',
            "4. One\na. in\n5. Two\nx",
        ),
        (
            "<table><tr><td><p>Ash</p></td><td><p>1970</p></td><tr><td>Birch</table>End",
            "Ash\t1970\nBirch\nEnd",
        ),
        ("<pre>One\nTwo</pre>R&D", "One\nTwo\nR&D"),
    ],
)
def test_a_page_reads_as_a_browser_shows_it(upload, markup, text):
    assert upload(markup, "a.html") == [text + "\n"]


@pytest.mark.parametrize(
    ("head", "encoding"),
    [("", "utf-8"), ("", "utf-16"), ("", "cp1252"), ("<meta charset=windows-1250>", "cp1250")],
)
def test_a_page_in_any_encoding_and_under_any_name(upload, head, encoding):
    name = "a.htm" if encoding == "utf-16" else "a.doc"
    assert upload(f"<html>{head}<p>“Šimon” paid €5".encode(encoding), name) == ["“Šimon” paid €5\n"]


def test_a_tag_that_never_ends_is_refused(upload):
    assert upload("<a " * 300_000, "a.html") == ["a.html: is damaged: it has a tag that never ends"]
