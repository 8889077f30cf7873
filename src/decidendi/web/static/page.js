// The first view: paste a case, drop files or open an example.

import { $, $$, attempt, model, request, show, stop, tell, view } from "./desk.js";
import * as reading from "./reading.js";
import * as table from "./table.js";
import "./similar.js";
import "./whatif.js";

function readFiles(files) {
  return attempt("Reading…", async (signal) => {
    const cases = [];
    const unread = [];
    for (const [place, file] of files.entries()) {
      if (files.length > 1) tell(`Reading file ${place + 1} of ${files.length}…`);
      try {
        const { documents, errors } = await upload(file, signal);
        cases.push(...documents);
        unread.push(...errors);
      } catch (error) {
        signal.throwIfAborted();
        unread.push(`${file.name}: ${error.message}`);
      }
    }
    if (cases.length + unread.length > 1) await table.open(cases, unread, signal);
    else if (cases.length) await reading.open(cases[0], signal);
    else throw new Error(unread[0] ?? "there is no case in that file");
  });
}

async function upload(file, signal) {
  const most = Number($("#files").dataset.mostBytes);
  if (file.size > most) throw new Error(`is over the limit of ${most / 1e6} MB`);
  const body = await file.arrayBuffer().catch(() => {
    throw new Error("cannot be opened. If it is a folder, drop the files in it, or a zip of it");
  });
  const path = `/api/read?${new URLSearchParams({ name: file.name })}`;
  return (await request(path, { method: "POST", body, signal })).json();
}

$("#paste").addEventListener("submit", (event) => {
  event.preventDefault();
  attempt("Reading…", (signal) => {
    const text = $("#text").value;
    if (!text.trim()) throw new Error("Paste the text of a case first, or choose a file");
    return reading.open({ id: "Pasted text", text }, signal);
  });
});

$("#text").addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) $("#paste").requestSubmit();
});

$("#choose").addEventListener("click", () => $("#files").click());
$("#files").addEventListener("change", ({ target }) => {
  if (target.files.length) readFiles([...target.files]);
  target.value = "";
});

for (const type of ["dragover", "dragleave", "drop"]) {
  document.addEventListener(type, (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.toggle("dropping", type === "dragover");
    if (type === "drop") readFiles([...event.dataTransfer.files]);
  });
}

for (const button of $$("[data-sample]")) {
  button.addEventListener("click", () =>
    attempt("Reading…", async (signal) => {
      const text = await (await request(`/examples/${button.dataset.sample}`, { signal })).text();
      await reading.open({ id: button.dataset.title, text }, signal);
    }),
  );
}

/** Bring the view in sight up to the chosen model. */
function catchUp() {
  for (const about of $$("[data-model]")) about.hidden = about.dataset.model !== model();
  ({ reading, table })[view()]?.catchUp();
}

$("#model").addEventListener("change", () => {
  stop();
  catchUp();
});

for (const control of [$("#home"), $("#new")]) {
  control.addEventListener("click", (event) => {
    event.preventDefault();
    stop();
    show("start");
    $("#text").select();
  });
}

$("#problem button").addEventListener("click", () => ($("#problem").hidden = true));

addEventListener("popstate", ({ state }) => {
  stop();
  // After a reload the history still names views whose cases are gone.
  show({ reading, table }[state]?.isOpen() ? state : "start", false);
  catchUp();
});
