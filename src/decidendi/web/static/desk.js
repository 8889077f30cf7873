// What every view shares: asking the server, telling the reader, and moving between views.

export const $ = (selector, within = document) => within.querySelector(selector);
export const $$ = (selector, within = document) => [...within.querySelectorAll(selector)];
export const model = () => $("#model").value;

export async function request(path, options) {
  const response = await fetch(path, options).catch((error) => {
    if (error.name === "AbortError") throw error;
    throw new Error("decidendi does not answer. Start it again, and try once more: this page has kept your case");
  });
  if (!response.ok) throw new Error((await response.json()).error);
  return response;
}

export function post(path, body, signal) {
  const headers = { "Content-Type": "application/json" };
  return request(path, { method: "POST", headers, body: JSON.stringify(body), signal });
}

let current = null;
export const isBusy = () => current !== null;

/** Do one thing for the reader. It stops the one before, so that a late answer never lands on another case. */
export async function attempt(status, work) {
  stop();
  const mine = (current = new AbortController());
  $("main").ariaBusy = "true";
  tell(status);
  try {
    await work(mine.signal);
  } catch (error) {
    if (!mine.signal.aborted) complain(error.message);
  } finally {
    if (current === mine) settle();
  }
}

export function stop() {
  current?.abort();
  settle();
  $("#problem").hidden = true;
}

function settle() {
  current = null;
  $("main").ariaBusy = "false";
  tell("");
}

export function tell(status) {
  $("#status").textContent = status;
}

function complain(cause) {
  $("#problem").hidden = false;
  // A file's name keeps its own letter case.
  const sentence = /^[^ ]*[.:]|: /.test(cause) ? cause : cause[0].toUpperCase() + cause.slice(1);
  $("#problem p").textContent = sentence.endsWith(".") ? sentence : `${sentence}.`;
}

export const view = () => $("main > section:not([hidden])").id;

/** The browser's history holds only the name of a view, never a case or its name. */
export function show(name, remember = true) {
  if (remember && name !== view()) history.pushState(name, "");
  for (const section of $$("main > section")) section.hidden = section.id !== name;
  $("#new").hidden = name === "start";
  scrollTo(0, 0);
  $(`#${name} h1`).focus({ preventScroll: true });
}

export function download(blob, name) {
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(blob), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
