// Decided cases like the one on the screen, edits and all.

import { $, attempt, isBusy, post } from "./desk.js";
import { shown } from "./reading.js";

const form = $("#filters");
let listed = null;

function search() {
  return attempt("Searching…", async (signal) => {
    const { asked } = shown;
    const isNew = ["text", "model"].some((key) => listed?.[key] !== asked[key]);
    const { article, state, from = "", to = "" } = isNew ? {} : Object.fromEntries(new FormData(form));
    const year = from || to ? `${from}-${to}` : null;
    listed = isNew ? null : { ...listed, edits: null };
    if (isNew) form.replaceChildren();
    const answer = post("/page/similar", { ...asked, article, state, year }, signal);
    $("#similar").replaceChildren();
    const { filters, cases } = await (await answer).json();
    if (isNew) form.innerHTML = filters;
    $("#similar").innerHTML = cases;
    listed = asked;
  });
}

function catchUp() {
  const isStale = ["text", "model", "edits"].some((key) => listed?.[key] !== shown.asked[key]);
  if (isStale && !$("#similar-panel").hidden && !isBusy()) search();
}

form.addEventListener("change", search);
document.addEventListener("settled", catchUp);
$("#similar-tab").addEventListener("chosen", catchUp);
