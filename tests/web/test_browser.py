"""The page as a reader meets it, in headless Chromium."""

import csv
import html
import os
import shutil

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

from decidendi.render.wording import percent

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
MARKUP = "<img src=x onerror=alert(1)><script>alert(2)</script>"
BEATING = "When he refused, they punched him"

expect.set_options(timeout=20_000)


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium")
    if not chromium:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("chromium is not installed")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=[*QUIET, "--disable-gpu"])


@pytest.fixture
def page(browser, server):
    """Any test also fails on a script's error, a breach of the page's policy or a request to another host."""
    faults, asked = [], []
    with browser.new_context(viewport={"width": 1280, "height": 720}) as context:
        page = context.new_page()
        page.on("pageerror", faults.append)
        page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
        page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
        page.on("request", lambda request: asked.append(request.url))
        page.goto(server.link)
        yield page
        assert context.storage_state(indexed_db=True) == {"cookies": [], "origins": []}
    assert faults == []
    assert [url for url in asked if not url.startswith((server.link, "file:", "blob:"))] == []


def settle(page):
    page.wait_for_selector("main[aria-busy=false]")


def press(page, name, role="button"):
    page.get_by_role(role, name=name).first.click()
    settle(page)


def paste(page, text):
    page.get_by_label("The text of the case").fill(text)
    press(page, "Read the case")


def upload(page, files):
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Choose files").click()
    chooser.value.set_files([{"name": name, "mimeType": "", "buffer": data} for name, data in files.items()])
    settle(page)


def download(page, name, path):
    with page.expect_download() as saved:
        press(page, name)
    saved.value.save_as(path)
    return saved.value.suggested_filename


def figures(page):
    """Every figure beside the case, shown or folded away."""
    pairs = "all => all.map(one => [one.dataset.target, one.querySelector('.now').textContent])"
    return dict(page.locator("[data-target]").evaluate_all(pairs))


def true_figures(model, text):
    answers = model.predict(text).targets.items()
    return {f"{name}:{label}": percent(p) for name, one in answers for label, p in one.probabilities.items()}


def marked(page):
    return {" ".join(text.split()) for text in page.locator(".sheet mark").all_text_contents()}


def cited(model, text, **options):
    return {" ".join(passage.text.split()) for passage in model.explain(text, **options).passages}


def sentence(page, words):
    return page.locator(".sheet [data-start]", has_text=words)


def assert_accessible(page):
    found = Axe().run(page).response["violations"]
    serious = [one for one in found if one["impact"] in ("serious", "critical")]
    assert [(one["id"], one["nodes"][0]["html"]) for one in serious] == []


def test_paste_choose_an_article_and_go_to_a_passage(page, ecthr, example):
    text = example("detention")
    assert_accessible(page)
    paste(page, text)
    assert figures(page) == true_figures(ecthr, text)
    assert marked(page) == cited(ecthr, text)
    expect(page.locator(".number")).to_have_text([f"{number}." for number in range(5, 17)])
    expect(page.locator(".leading")).to_contain_text("The base rate in past cases is")

    page.locator("summary", has_text="less likely").first.click()
    page.locator("[data-target='violated:10']").click()
    expect(page.locator(".key")).to_contain_text("Article 10: freedom of expression")
    assert marked(page) == cited(ecthr, text, target="violated:10") != cited(ecthr, text)

    last = max(ecthr.explain(text, target="violated:10").passages[:4], key=lambda passage: passage.start)
    page.locator(f"[data-passage='{last.start}']").click()
    expect(page.locator(f"mark[data-start='{last.start}']")).to_be_focused()
    expect(page.locator(f"mark[data-start='{last.start}']")).to_be_in_viewport(ratio=1)


def test_a_pdf_is_read_with_its_pages_and_its_ruling_set_aside(page, example):
    printer = page.context.new_page()
    printer.set_content("".join(f"<p>{html.escape(line)}</p>" for line in example("judgment").splitlines()))
    pdf = printer.pdf(format="A5")
    printer.close()
    upload(page, {"Halverin.pdf": pdf})
    expect(page.get_by_role("heading", name="Halverin.pdf")).to_be_visible()
    expect(page.locator(".stated")).to_contain_text("Article 6: fair trial")
    expect(page.locator(".reason", has_text="Set aside: reasoning")).to_have_count(1)
    expect(page.locator("p.aside", has_text="There has accordingly been a violation")).to_have_count(1)
    expect(page.locator(".cite").first).to_contain_text("p.")
    assert_accessible(page)


def test_what_if_gives_the_true_figures_past_emoji_and_crlf_and_can_be_undone(page, ecthr, example):
    text = example("detention").replace("Dravnik", "Dravnik 😀𝔄").replace("\n", "\r\n")
    upload(page, {"case.txt": text.encode()})
    first = figures(page)

    beating = sentence(page, BEATING).text_content()
    sentence(page, BEATING).click()
    press(page, "Strike out")
    struck = text.replace(beating, "")
    expect(page.locator("del")).to_have_text(beating)
    assert figures(page) == true_figures(ecthr, struck) != first

    doctor, words = sentence(page, "The doctor who").text_content(), "A newspaper 📰 was banned."
    sentence(page, "The doctor who").click()
    press(page, "Edit")
    expect(page.get_by_label("What if it read").last).to_have_value(doctor)
    page.locator("#words").fill(words)
    press(page, "See the effect")
    expect(page.locator("#what-if")).to_contain_text("2 changes")
    expect(page.locator("ins")).to_have_text(words)
    assert figures(page) == true_figures(ecthr, struck.replace(doctor, words))
    assert marked(page) == cited(ecthr, struck.replace(doctor, words), target="outcome:violation")

    page.locator("del", has_text=BEATING).click()
    assert_accessible(page)
    page.get_by_role("button", name="Restore", exact=True).click()
    settle(page)
    assert figures(page) == true_figures(ecthr, text.replace(doctor, words))
    press(page, "Undo")
    press(page, "Undo")
    assert figures(page) == true_figures(ecthr, struck)
    press(page, "Restore all")
    assert figures(page) == first
    expect(page.locator("del, ins, #what-if:visible")).to_have_count(0)


def test_markup_stays_text_on_the_page_and_in_the_downloaded_report(page, example, tmp_path):
    name = "<img src=x onerror=alert(3)>.txt"
    upload(page, {name: f"{example('detention')}\n\n17. He wrote {MARKUP} twice.".encode()})
    sentence(page, BEATING).click()
    press(page, "Strike out")
    on_the_page = marked(page)
    assert download(page, "Download report", tmp_path / "report.html").endswith(" - report.html")
    for place in (None, (tmp_path / "report.html").as_uri()):
        if place:
            page.goto(place)
        expect(page.get_by_role("heading", level=1)).to_have_text(name)
        expect(page.locator(".sheet")).to_contain_text(MARKUP)
        expect(page.locator("body img, body script")).to_have_count(0)
    assert marked(page) == on_the_page
    expect(page.locator(".altered")).to_contain_text("1 change")
    assert_accessible(page)


def test_an_error_names_its_cause_and_loses_nothing(page):
    press(page, "Read the case")
    expect(page.get_by_role("alert")).to_contain_text("Paste the text of a case first")
    page.get_by_label("The text of the case").fill("My draft.")
    upload(page, {"<b>scan.pdf": b"%PDF-1.7 cut short"})
    expect(page.get_by_role("alert")).to_contain_text("<b>scan.pdf: ")
    page.route("**/page/case", lambda route: route.abort())
    press(page, "Read the case")
    expect(page.get_by_role("alert")).to_contain_text("does not answer")
    expect(page.get_by_label("The text of the case")).to_have_value("My draft.")
    page.unroute("**/page/case")
    press(page, "Read the case")
    expect(page.get_by_role("alert")).to_be_hidden()
    expect(page.locator(".withheld").first).to_contain_text("too little to go on")


def test_dropped_files_give_a_table_to_sort_download_and_open(page, ecthr, example, tmp_path):
    texts = {"=a<b>.txt": example("detention"), "é.txt": example("defamation"), "c.txt": example("judgment")}
    files = [*texts.items(), ("short.txt", example("short-account")), ("empty.txt", "")]
    drop = """files => {
        const dataTransfer = new DataTransfer();
        for (const [name, text] of files) dataTransfer.items.add(new File([text], name));
        document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true, cancelable: true}));
    }"""
    page.evaluate(drop, [list(file) for file in files])
    settle(page)
    expect(page.locator("#unread")).to_contain_text("empty.txt")
    chance = {
        name: ecthr.predict(text).targets["outcome"].probabilities["violation"]
        for name, text in texts.items()
    }
    rising = sorted(chance, key=chance.get)
    for order in (rising, rising[::-1]):
        press(page, "Outcome")
        expect(page.get_by_role("rowheader")).to_have_text([*order, "short.txt"])
    assert_accessible(page)

    download(page, "Download CSV", tmp_path / "table.csv")
    rows = list(csv.DictReader((tmp_path / "table.csv").read_text(encoding="utf-8-sig").splitlines()))
    assert [(row["id"], float(row["outcome:violation"])) for row in rows[:-1]] == [
        (name.replace("=", "'="), chance[name]) for name in rising[::-1]
    ]
    press(page, "é.txt")
    assert figures(page) == true_figures(ecthr, texts["é.txt"])
    press(page, "All cases")
    expect(page.get_by_role("rowheader")).to_have_text([*rising[::-1], "short.txt"])


def test_similar_cases_stand_won_beside_lost_and_can_be_filtered(page):
    page.get_by_label("Court").select_option(label="Your model: clinic")
    press(page, "Ill-treatment in police custody")
    press(page, "Similar cases", "tab")
    won, lost = (page.locator(".outcomes section").nth(place) for place in (0, 1))
    expect(won.locator("h3")).to_have_text(["ORLEK v. NORVANIA", "TARVI v. NORVANIA"])
    expect(lost.locator("h3").first).to_have_text("<i>SELM</i> v. ALDMERE")
    assert won.bounding_box()["y"] == lost.bounding_box()["y"]
    expect(won.get_by_role("link").first).to_have_attribute("href", "https://hudoc.echr.coe.int/eng?i=001-0")
    assert_accessible(page)
    page.locator("[name=article]").select_option("3")
    page.locator("[name=from]").select_option("2011")
    expect(page.locator(".outcomes h3")).to_have_text(["<i>SELM</i> v. ALDMERE"])


def test_the_keyboard_alone_reads_strikes_and_undoes(page, example):
    def tab_to(selector):
        for _ in range(60):
            page.keyboard.press("Tab")
            if page.locator(f"{selector}:focus").count():
                return
        pytest.fail(f"Tab never reaches {selector}")

    def keys(*names):
        for name in names:
            page.keyboard.press(name)
        settle(page)

    tab_to("#text")
    page.keyboard.insert_text(example("detention"))
    keys("Tab", "Enter")
    tab_to("[data-target='violated:3']")
    keys("Enter")
    expect(page.locator("[data-target='violated:3'][aria-pressed=true]")).to_be_focused()
    tab_to("[data-passage]")
    keys("Enter")
    passage = page.locator("mark:focus").text_content()
    keys("ArrowRight", "Enter", "Escape", "ArrowLeft", "Enter")
    expect(page.get_by_role("button", name="Strike out")).to_be_focused()
    keys("Enter")
    expect(page.locator("del:focus")).to_have_text(passage)
    keys("Control+z")
    expect(page.locator("mark:focus")).to_have_text(passage)
    tab_to("#text-tab")
    keys("ArrowRight")
    expect(page.locator(".outcomes")).to_be_visible()


def test_the_margin_map_leads_through_a_long_case(page, example):
    paste(page, example("detention") * 8)
    page.mouse.wheel(0, 1000)
    expect(page.locator("#map")).to_be_in_viewport(ratio=1)
    right_of_the_line = "map => map.getContext('2d').getImageData(17, 0, 1, 500).data.some(Boolean)"
    assert page.locator("#map canvas").evaluate(right_of_the_line)
    box = page.locator("#map").bounding_box()
    page.mouse.click(box["x"] + 5, box["y"] + box["height"] - 3)
    expect(page.locator(".sheet p").last).to_be_in_viewport()


def test_every_view_fits_a_phone(page, example, server):
    def assert_fits():
        assert page.evaluate("document.documentElement.scrollWidth") <= 360

    page.set_viewport_size({"width": 360, "height": 740})
    assert_fits()
    upload(
        page, {f"{'long' * 30}.txt": (example("detention") + "x" * 200).encode(), "b.txt": b"He was held."}
    )
    assert_fits()
    press(page, "longlong")
    sentence(page, BEATING).click()
    assert_fits()
    press(page, "Strike out")
    expect(page.get_by_role("button", name="Undo")).to_be_in_viewport(ratio=1)
    press(page, "Similar cases", "tab")
    assert_fits()
    page.goto(f"{server.link}docs")
    assert_fits()
    assert_accessible(page)
