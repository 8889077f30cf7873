from dataclasses import replace

from bs4 import BeautifulSoup

import decidendi
from decidendi.render.report_html import report_html

HOSTILE = "_<script>$^$</script>案"


def test_one_file_has_every_plot_and_keeps_names_as_text(toy_model, toy_corpus):
    report = decidendi.evaluate(toy_model, toy_corpus)
    label = replace(report.targets["label"], labels=("plain", HOSTILE))
    report = replace(report, corpus=HOSTILE, targets={"label": label, "topics": report.targets["topics"]})
    other = replace(report, targets={"label": label.majority()})
    reports = {HOSTILE: report, "majority": other}
    page = BeautifulSoup(report_html(reports, decidendi.compare(reports)), "html.parser")

    assert not page.select("script, link, img, [src]")
    links = [value for tag in page.find_all() for name, value in tag.attrs.items() if name.endswith("href")]
    assert all(link.startswith("#") for link in links)
    assert page.h1.text == f"Evaluation on {HOSTILE}"
    drawn = {text.text for text in page.select("svg text")}
    assert {"Calibration", "ROC", "Confusion", "Confusion by label", "F1 by label", HOSTILE} <= drawn
    assert f"{HOSTILE}, AUC {label.summary()['auc']:.3f}" in drawn
    assert {"paired p", "false negative", "weighted F1 with “none”"} <= {cell.text for cell in page("th")}
