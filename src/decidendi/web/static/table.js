// Many cases: a row each, to sort, to open and to download.

import { $, $$, attempt, download, model, post, show, tell } from "./desk.js";
import * as reading from "./reading.js";

const MOST_ROWS = 50;
const MOST_CHARACTERS = 500_000;

const head = $("#table thead");
const body = $("#table tbody");
const byWords = new Intl.Collator("en", { numeric: true }).compare;
const rows = new WeakMap();

let cases = null;
/** The model and the CSV header, once every row is in. */
let whole = null;

export const isOpen = () => cases !== null;

export async function open(found, unread, signal) {
  cases = found;
  $("#table h1").textContent = `${cases.length.toLocaleString("en")} ${cases.length === 1 ? "case" : "cases"}`;
  $("#unread").hidden = !unread.length;
  $("#unread ul").replaceChildren(
    ...unread.map((textContent) => Object.assign(document.createElement("li"), { textContent })),
  );
  show("table");
  await fill(signal);
}

export function catchUp() {
  if (whole?.model !== model()) attempt("Predicting…", fill);
}

async function fill(signal) {
  whole = null;
  $("#csv").disabled = true;
  for (const part of [head, body, $("#table .extent")]) part.replaceChildren();
  let answer;
  for (const batch of batches()) {
    tell(`Predicting ${body.rows.length + 1} of ${cases.length}…`);
    answer = await (await post("/page/rows", { model: model(), cases: batch }, signal)).json();
    head.innerHTML = answer.head.html;
    for (const [place, { html, csv }] of answer.rows.entries()) {
      body.insertAdjacentHTML("beforeend", html);
      rows.set(body.lastElementChild, { one: batch[place], csv });
    }
  }
  if (!answer) return;
  $("#table .extent").textContent = `Choose a case to read it, or a heading to sort by it. ${answer.notice}`;
  whole = { model: model(), csv: answer.head.csv };
  $("#csv").disabled = false;
}

function* batches() {
  let batch = [];
  let size = 0;
  for (const one of cases) {
    batch.push(one);
    size += one.text.length;
    if (batch.length === MOST_ROWS || size > MOST_CHARACTERS) {
      yield batch;
      [batch, size] = [[], 0];
    }
  }
  if (batch.length) yield batch;
}

/** A number or words to sort by. Null, for a cell with no answer, always comes last. */
function sortKey({ dataset, textContent }) {
  if (dataset.sort === undefined) return textContent.trim() || null;
  return dataset.sort ? Number(dataset.sort) : null;
}

head.addEventListener("click", ({ target }) => {
  const column = target.closest("th");
  if (!column || !whole) return;
  const direction = column.ariaSort === "ascending" ? -1 : 1;
  for (const other of $$("th", head)) other.ariaSort = null;
  column.ariaSort = direction > 0 ? "ascending" : "descending";
  const keyed = [...body.rows].map((row) => [sortKey(row.cells[column.cellIndex]), row]);
  keyed.sort(([a], [b]) => {
    if (a === null || b === null) return (a === null) - (b === null);
    return direction * (typeof a === "number" ? a - b : byWords(a, b));
  });
  for (const [, row] of keyed) body.append(row);
});

body.addEventListener("click", ({ target }) => {
  const row = target.closest("button")?.closest("tr");
  if (row) attempt("Reading…", (signal) => reading.open(rows.get(row).one, signal, true));
});

$("#csv").addEventListener("click", () => {
  // Without the byte-order mark, Excel garbles every name with an accent.
  const lines = ["\ufeff", whole.csv, ...[...body.rows].map((row) => rows.get(row).csv)];
  download(new Blob(lines, { type: "text/csv" }), "predictions.csv");
});
