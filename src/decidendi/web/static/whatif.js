// Striking out and editing sentences. Offsets are the server's and count code points, never UTF-16 units.

import { $, $$, isBusy } from "./desk.js";
import { explained, focusOn, redraw, shown } from "./reading.js";

const sheet = $(".sheet");
const tools = $("#tools");
const editor = $("#editor");
const CHOOSABLE = "[data-start], [data-change]";

let chosen = null;

function offer(element, pointer) {
  const sentence = element.matches("del") ? null : element.closest("[data-start]");
  const changed = element.closest("[data-change]") ?? $("[data-change]", element);
  chosen = {
    element: sentence ?? element,
    span: sentence && { start: Number(sentence.dataset.start), end: Number(sentence.dataset.end) },
    change: changed && shown.changes[changed.dataset.change],
  };
  $("#weight").textContent = sentence?.title ?? "";
  $("#strike").hidden = $("#edit").hidden = !chosen.span;
  $("#restore").hidden = !chosen.change;
  focusOn(chosen.element);
  tools.hidden = false;

  const leaf = tools.offsetParent.getBoundingClientRect();
  const box = chosen.element.getBoundingClientRect();
  const left = (pointer?.clientX ?? box.left + box.width / 2) - leaf.left - tools.offsetWidth / 2;
  const bottom = box.bottom > innerHeight - 60 && pointer ? pointer.clientY + 12 : box.bottom;
  tools.style.left = `${Math.max(0, Math.min(left, sheet.offsetWidth - tools.offsetWidth))}px`;
  tools.style.top = `${bottom - leaf.top + 6}px`;
  if (!pointer) $("button:not([hidden])", tools).focus();
}

function revise(edits, start) {
  // Offsets belong to the text on the screen, which an answer on its way is about to replace.
  if (isBusy()) return;
  // The figure under study stays the same, though the edit may change what is predicted.
  redraw({ edits, target: shown.asked.target ?? explained() }, () => {
    const place = shown.changes.findIndex((change) => change.start <= start && start <= change.end);
    const element = $(`[data-change="${place}"]`, sheet) ?? $(`[data-start="${start}"]`, sheet);
    if (element) focusOn(element);
    else if ($("#what-if").hidden) sheet.focus({ preventScroll: true });
  });
}

function replace({ start, end }, words) {
  revise([...shown.asked.edits, { start, end, words }], start);
}

function undo() {
  const { edits } = shown.asked;
  if (edits.length) revise(edits.slice(0, -1), edits.at(-1).start);
}

/** The next sentence or struck passage in a direction, or the first one in sight. */
function neighbour(element, step) {
  const all = $$("[data-start], del", sheet);
  if (element === sheet) return all.find((one) => one.getBoundingClientRect().top > 100);
  return all[all.indexOf(element.closest("[data-start], del")) + step];
}

sheet.addEventListener("click", (event) => {
  const element = event.target.closest(CHOOSABLE);
  // A reader who is selecting words to copy wants no menu.
  if (element && getSelection().isCollapsed) offer(element, event);
});

sheet.addEventListener("keydown", (event) => {
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
  if (step) {
    tools.hidden = true;
    const next = neighbour(event.target, step);
    if (next) focusOn(next);
  } else if (event.key === "Enter" && event.target !== sheet) {
    offer(event.target);
  } else {
    return;
  }
  event.preventDefault();
});

document.addEventListener("pointerdown", ({ target }) => {
  if (!tools.contains(target)) tools.hidden = true;
});

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape" && !tools.hidden) {
    tools.hidden = true;
    focusOn(chosen.element);
  } else if (event.key === "z" && (event.ctrlKey || event.metaKey) && !editor.open && !$("#reading").hidden) {
    event.preventDefault();
    undo();
  }
});

$("#strike").addEventListener("click", () => replace(chosen.span, ""));
$("#restore").addEventListener("click", () => replace(chosen.change, chosen.change.was));
$("#undo").addEventListener("click", undo);
$("#reset").addEventListener("click", () => revise([], -1));

$("#edit").addEventListener("click", () => {
  if (isBusy()) return;
  $("#words").value = Array.from(shown.text).slice(chosen.span.start, chosen.span.end).join("");
  chosen.words = $("#words").value;
  tools.hidden = true;
  focusOn(chosen.element);
  editor.showModal();
});

$("form", editor).addEventListener("submit", ({ submitter }) => {
  if (submitter.value && $("#words").value !== chosen.words) replace(chosen.span, $("#words").value);
});
