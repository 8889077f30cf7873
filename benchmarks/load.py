"""The server under load, on loopback: a long explanation, a very long case in Chromium, and many clients.

    python benchmarks/load.py [--clients 16] [--requests 1000]

The cases are made from the fictional examples. The exit status is 1 if an answer is wrong or memory grows.
"""

import argparse
import html
import json
import random
import re
import shutil
import statistics
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

import psutil
from playwright.sync_api import sync_playwright

import decidendi
from decidendi.documents.reading import read_bytes

EXAMPLES = Path(__file__).parents[1] / "examples"
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
MOST_GROWTH_MB = 5
"""What the allocator's own ups and downs may come to."""

SCROLL = """async () => {
    const frame = () => new Promise(requestAnimationFrame);
    const gaps = [];
    let last = await frame();
    for (let step = 0; step < 300; step++) {
        scrollBy(0, step % 50 ? 120 : document.body.scrollHeight / 10);
        const now = await frame();
        gaps.push(now - last);
        last = now;
    }
    return gaps;
}"""


def invent_case(words, seed):
    """Numbered paragraphs of the examples' facts, in an order and with figures of its own."""
    texts = [(EXAMPLES / name).read_text(encoding="utf-8") for name in ("detention.txt", "defamation.txt")]
    facts = re.findall(r"^\d+\. (.+)$", "\n".join(texts), re.MULTILINE)
    chance, paragraphs = random.Random(seed), []
    while words > 0:
        paragraph = re.sub(r"\b20\d\d\b", lambda _: str(chance.randint(1980, 2020)), chance.choice(facts))
        paragraphs.append(f"{len(paragraphs) + 1}. {paragraph}")
        words -= len(paragraph.split())
    return "\n\n".join(paragraphs)


@contextmanager
def serving(*options):
    """The server's process and its link, on a free port of loopback."""
    command = [sys.executable, "-m", "decidendi", "serve", "--port", "0", *options]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            said = server.stderr.readline()
            yield server, (re.search(r"http://\S+", said) or sys.exit(said))[0]
        finally:
            server.kill()


def post(connection, path, body):
    data = body if isinstance(body, bytes) else json.dumps(body).encode()
    connection.request("POST", path, data, {"Content-Type": "application/json"})
    response = connection.getresponse()
    return response.status, response.read()


def time_explanations(address):
    connection = HTTPConnection(address)
    for path in ("/api/explain", "/page/case"):
        seconds = []
        for seed in range(11):
            body = {"text": invent_case(10_000, f"{path} {seed}")}
            start = time.perf_counter()
            assert post(connection, path, body)[0] == 200
            seconds.append(time.perf_counter() - start)
        warm = seconds[1:]
        print(f"10,000 words, {path}: median {statistics.median(warm):.3f} s, slowest {max(warm):.3f} s")


def time_scrolling(page, link):
    page.goto(link)
    case = {"name": "long.txt", "mimeType": "text/plain", "buffer": invent_case(100_000, 0).encode()}
    start = time.perf_counter()
    page.set_input_files("#files", case)
    page.wait_for_selector("#reading", timeout=120_000)
    opened = time.perf_counter() - start
    gaps = sorted(page.evaluate(SCROLL))
    print(
        f"100,000 words, {page.locator('.sheet mark').count():,} passages: opened in {opened:.1f} s; a frame "
        f"while scrolling: median {gaps[150]:.1f} ms, 95th percentile {gaps[285]:.1f} ms"
    )


def print_pdf(page, text):
    page.set_content("".join(f"<p>{html.escape(line)}</p>" for line in text.splitlines()))
    return page.pdf()


def mixed_requests(count, model, pdfs):
    """Each with its right status, and a check that the answer is this request's and no other's."""
    texts = [invent_case(300 + 60 * seed, seed) for seed in range(40)]
    predictions, explanations = model.predict(texts), model.explain(texts)
    pdf_texts = [next(read_bytes(pdf, "case.pdf")).text for pdf in pdfs]

    def request(number):
        chance, name = random.Random(number), f"case-{number}-"
        case, pdf = chance.randrange(len(texts)), chance.randrange(len(pdfs))
        body = {"text": texts[case], "id": name}
        bad = chance.choice([pdfs[pdf][:2000], b"", b"PK\x03\x04" + chance.randbytes(5000)])

        def is_record(results):
            return lambda answer: json.loads(answer) == results[case].to_record() | {"id": name}

        def is_page(answer):
            first = f'data-start="{explanations[case].passages[0].start}"'
            parts = json.loads(answer)["parts"]
            return name in parts["heading"] and first in parts["sheet"]

        def is_pdf_text(answer):
            found = [(one["id"], one["text"]) for one in json.loads(answer)["documents"]]
            return found == [(f"{name}.pdf", pdf_texts[pdf])]

        def is_unread(answer):
            return not json.loads(answer)["documents"] and name in json.loads(answer)["errors"][0]

        return chance.choice(
            [
                ("/api/predict", body, 200, is_record(predictions)),
                ("/api/explain", body, 200, is_record(explanations)),
                ("/page/case", body, 200, is_page),
                (f"/api/read?name={name}.pdf", pdfs[pdf], 200, is_pdf_text),
                (f"/api/read?name={name}.{chance.choice(['pdf', 'docx', 'zip'])}", bad, 200, is_unread),
                ("/api/explain", json.dumps(body).encode()[:-9], 422, lambda answer: b"error" in answer),
            ]
        )

    return [request(number) for number in range(count)]


def send_all(address, requests, clients):
    """The counts of server errors and of other wrong answers."""

    def client(own):
        connection = HTTPConnection(address, timeout=120)
        answers = [post(connection, path, body) for path, body, _, _ in own]
        connection.close()
        return [
            (status >= 500, status != expected or not is_right(answer))
            for (status, answer), (_, _, expected, is_right) in zip(answers, own, strict=True)
        ]

    with ThreadPoolExecutor(clients) as pool:
        results = [
            one for some in pool.map(client, [requests[n::clients] for n in range(clients)]) for one in some
        ]
    return sum(failed for failed, _ in results), sum(wrong and not failed for failed, wrong in results)


def load(address, process, requests, clients):
    """Memory is read after each fifth. The first fifth fills the caches and imports the readers."""
    memory, errors, wrong, start = [], 0, 0, time.perf_counter()
    for fifth in range(5):
        failed, mistaken = send_all(address, requests[fifth::5], clients)
        errors, wrong = errors + failed, wrong + mistaken
        memory.append(process.memory_info().rss / 1e6)
    print(
        f"{clients} clients, {len(requests):,} requests in {time.perf_counter() - start:.1f} s: "
        f"{errors} server errors, {wrong} wrong answers; MB after each fifth: "
        + ", ".join(f"{size:.1f}" for size in memory)
    )
    return not errors and not wrong and memory[-1] - memory[0] <= MOST_GROWTH_MB


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--clients", type=int, default=16)
    parser.add_argument("--requests", type=int, default=1000)
    options = parser.parse_args()
    with serving("--model", "ecthr") as (server, link), sync_playwright() as playwright:
        address = urlsplit(link).netloc
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)
        pdfs = [print_pdf(browser.new_page(), invent_case(500 * size, size)) for size in range(1, 5)]
        # The load comes first: the room that a long case leaves behind would hide a leak.
        requests = mixed_requests(options.requests, decidendi.load("ecthr"), pdfs)
        is_sound = load(address, psutil.Process(server.pid), requests, options.clients)
        time_explanations(address)
        time_scrolling(browser.new_page(), link)
    sys.exit(0 if is_sound else 1)


if __name__ == "__main__":
    main()
