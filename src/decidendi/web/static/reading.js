// One case beside its prediction. The server draws it, with the templates of the report, and escapes all text.

import { $, $$, attempt, download, model, post, show } from "./desk.js";
import { drawMap } from "./map.js";

const sheet = $(".sheet");
const findings = $("#reading aside");

/** What is on the screen: the request that drew it, the text after its edits, and the changes in that text. */
export let shown = null;
export const isOpen = () => shown !== null;

export async function open(one, signal, fromTable = false) {
  await draw({ ...one, model: model(), target: null, edits: [] }, signal);
  $("#back").hidden = !fromTable;
  chooseTab($("#text-tab"));
  show("reading");
  findings.scrollTop = 0;
}

export function catchUp() {
  if (shown.asked.model !== model()) redraw({ model: model(), target: null });
}

/** Draw the case again with part of the request changed. If that fails, all stays as it was. */
export function redraw(changed, afterwards = () => {}) {
  return attempt("Weighing…", async (signal) => {
    try {
      await draw({ ...shown.asked, ...changed }, signal);
    } catch (error) {
      if (!signal.aborted) $("#model").value = shown.asked.model;
      throw error;
    }
    afterwards();
  }).then(settled);
}

/** Whatever waited for this work may now start. */
const settled = () => document.dispatchEvent(new Event("settled"));

async function draw(asked, signal) {
  const { parts, text, changes } = await (await post("/page/case", asked, signal)).json();
  $("#model").value = asked.model;
  shown = { asked, text: text ?? asked.text, changes };
  for (const place of $$("[data-part]")) place.innerHTML = parts[place.dataset.part];
  $("#what-if").hidden = !asked.edits.length;
  $("#tools").hidden = true;
  $("#editor").close();
  drawMap();
}

/** The figure that the passages speak to, as "violated:3". */
export const explained = () => $("[aria-pressed=true]", findings)?.dataset.target ?? null;

export function chooseTab(chosen) {
  for (const tab of $$("[role=tab]")) {
    tab.ariaSelected = String(tab === chosen);
    tab.tabIndex = tab === chosen ? 0 : -1;
    $(`#${tab.getAttribute("aria-controls")}`).hidden = tab !== chosen;
  }
  chosen.dispatchEvent(new Event("chosen"));
}

export function focusOn(sentence, block = "nearest") {
  sentence.tabIndex = -1;
  sentence.focus({ preventScroll: true });
  sentence.scrollIntoView({ block });
}

findings.addEventListener("click", (event) => {
  const { target, passage } = event.target.closest("button")?.dataset ?? {};
  if (target) {
    redraw({ target }, () => $("[aria-pressed=true]", findings)?.focus());
  } else if (passage) {
    chooseTab($("#text-tab"));
    focusOn($(`[data-start="${passage}"]`, sheet), "center");
  }
});

for (const tab of $$("[role=tab]")) {
  tab.addEventListener("click", () => chooseTab(tab));
  tab.addEventListener("keydown", ({ key }) => {
    if (key !== "ArrowLeft" && key !== "ArrowRight") return;
    const other = tab.nextElementSibling ?? tab.previousElementSibling;
    chooseTab(other);
    other.focus();
  });
}

$("#back").addEventListener("click", () => history.back());

$("#report").addEventListener("click", () =>
  attempt("Writing the report…", async (signal) => {
    const report = await (await post("/page/report", shown.asked, signal)).blob();
    download(report, `${shown.asked.id.replace(/\.\w{2,5}$/, "")} - report.html`);
  }).then(settled),
);
