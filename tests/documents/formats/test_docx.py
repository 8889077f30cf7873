import pytest


def run(text, properties=""):
    return f"<w:r><w:rPr>{properties}</w:rPr><w:t>{text}</w:t></w:r>"


def level(depth, form, pattern):
    return (
        f'<w:lvl w:ilvl="{depth}"><w:start w:val="1"/><w:numFmt w:val="{form}"/>'
        f'<w:lvlText w:val="{pattern}"/></w:lvl>'
    )


def test_fields_smart_tags_and_tracked_changes_read_as_word_shows_them(write, upload):
    body = (
        '<w:p><w:pPr><w:tabs><w:tab w:pos="9"/></w:tabs></w:pPr>'
        f"<w:r><w:instrText>SEQ level0</w:instrText></w:r>{run('7')}{run('. He left ')}"
        f"<w:smartTag>{run('Ruri')}{run('tania')}</w:smartTag>"
        f"<w:del><w:r><w:delText> gladly</w:delText></w:r></w:del><w:moveFrom>{run(' later')}</w:moveFrom>"
        f"{run(' note', '<w:vanish/>')}<w:ins>{run(' in mid')}</w:ins>"
        f"<w:r><w:noBreakHyphen/><w:t>May.</w:t></w:r></w:p>"
        f'<w:p><w:fldSimple w:instr="SEQ level0">{run("8")}</w:fldSimple>{run(".")}'
        "<w:r><w:tab/><w:t>One</w:t><w:br/><w:t>Two</w:t></w:r></w:p>"
    )
    assert upload(write.docx(body), "a.docx") == ["7. He left Ruritania in mid-May.\n8.\tOne\nTwo\n"]


def test_automatic_numbers_are_counted(write, upload):
    numbering = (
        f'<w:abstractNum w:abstractNumId="0">{level(0, "decimal", "%1.")}{level(1, "lowerRoman", "(%2)")}'
        '</w:abstractNum><w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>'
        '<w:num w:numId="2"><w:abstractNumId w:val="0"/>'
        '<w:lvlOverride w:ilvl="0"><w:startOverride w:val="9"/></w:lvlOverride></w:num>'
    )
    styles = (
        '<w:style w:styleId="Base"><w:pPr><w:numPr><w:numId w:val="1"/></w:numPr></w:pPr></w:style>'
        '<w:style w:styleId="Para"><w:basedOn w:val="Base"/></w:style>'
    )
    style = '<w:pStyle w:val="Para"/>'
    inner = f'{style}<w:numPr><w:ilvl w:val="1"/></w:numPr>'
    off, anew = (f'{style}<w:numPr><w:numId w:val="{number}"/></w:numPr>' for number in (0, 2))
    body = "".join(write.paragraph("x", one) for one in (style, inner, inner, off, style, inner, anew, anew))
    [text] = upload(write.docx(body, styles, numbering), "a.docx")
    assert text.splitlines() == ["1. x", "(i) x", "(ii) x", "x", "2. x", "(i) x", "9. x", "10. x"]


def test_contents_go_capitals_show_and_a_row_is_a_line(write, upload):
    styles = (
        '<w:style w:styleId="TM1"><w:name w:val="toc 1"/></w:style>'
        '<w:style w:styleId="Head"><w:rPr><w:caps/></w:rPr></w:style>'
    )
    rows = "".join(
        f"<w:tr>{''.join(f'<w:tc>{write.paragraph(cell)}</w:tc>' for cell in row)}</w:tr>"
        for row in (["Name", "Born"], ["Ash", "1970", ""])
    )
    body = (
        write.paragraph("THE LAW 12", '<w:pStyle w:val="TM1"/>')
        + write.paragraph("The facts", '<w:pStyle w:val="Head"/>')
        + f"<w:tbl>{rows}</w:tbl>{write.paragraph('After')}"
    )
    assert upload(write.docx(body, styles), "a.doc") == ["THE FACTS\nName\tBorn\nAsh\t1970\nAfter\n"]


@pytest.mark.parametrize("name", ["a.doc", "a.docx", "a.pdf", "a.txt"])
@pytest.mark.parametrize(
    ("stream", "advice"), [("WordDocument", "save it as .docx"), ("EncryptedPackage", "its password")]
)
def test_an_old_or_encrypted_word_file_says_what_to_do(upload, name, stream, advice):
    [message] = upload(bytes.fromhex("d0cf11e0a1b11ae1") + bytes(600) + stream.encode("utf-16-le"), name)
    assert advice in message
