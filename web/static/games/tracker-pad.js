// A score pad. A number that is typed replaces the one that its typist saw, and no other.

import { seenVersion } from "../taps.js";
import { deliver, say } from "../page.js";
import { _ } from "../words.js";

const CELL = ".score-pad input";
const typed = new WeakMap(); // by cell that holds something not yet sent, the number that it was typed over
const sent = new WeakMap(); // by cell, our latest number, until the page has heard of it

const cells = () => [...document.querySelectorAll(CELL)];

// Every other cell follows the table, so an Undo or a neighbour's entry shows.
function follow() {
  for (const cell of cells()) {
    if (sent.get(cell)?.version <= Number(document.body.dataset.version)) sent.delete(cell);
    if (typed.has(cell) || sent.has(cell) || cell.value === cell.defaultValue) continue;
    cell.value = cell.defaultValue;
    if (cell === document.activeElement) cell.select();
  }
}

async function send(cell) {
  if (!typed.has(cell) || !cell.isConnected) return;
  // The browser's own report would take the focus back, and the next number with it.
  if (!cell.validity.valid) return say(_("{what}: {answer}", { what: cell.closest(".pad-row").getAttribute("aria-label"), answer: cell.validationMessage }));
  const before = typed.get(cell);
  const by = cell.valueAsNumber - before;
  typed.delete(cell);
  if (by) {
    const ours = { value: cell.valueAsNumber };
    sent.set(cell, ours);
    const view = await deliver("/api/add", { path: cell.name, by, before, was: Number(document.body.dataset.game) });
    ours.version = view?.version ?? 0;
  }
  follow();
}

// Some phones leave the focus in a cell when a button is tapped. Says whether all could be sent.
function sendAll() {
  cells().forEach(send);
  return cells().every((cell) => !typed.has(cell) || cell.reportValidity());
}

function goOnFrom(cell) {
  const later = cells().slice(cells().indexOf(cell) + 1);
  const next = later.find((each) => "yours" in each.dataset || !("yours" in cell.dataset));
  if (next) next.focus();
  else cell.blur();
}

function onCells(type, act) {
  addEventListener(type, (event) => event.target.matches?.(CELL) && act(event.target, event));
}

onCells("input", (cell) => typed.has(cell) || typed.set(cell, sent.get(cell)?.value ?? Number(cell.defaultValue)));
onCells("focusin", (cell) => cell.select());
onCells("focusout", send);
onCells("keydown", (cell, { key }) => key === "Enter" && cell.reportValidity() && goOnFrom(cell));

addEventListener("submit", (event) => {
  if (!event.target.matches("[data-ask=next]") || sendAll()) return;
  event.preventDefault();
  event.stopPropagation();
}, { capture: true });

addEventListener("click", ({ target }) => {
  const button = target.closest("[data-questions]");
  if (!button || !sendAll()) return;
  for (const question of JSON.parse(button.dataset.questions)) deliver("/api/answer", { question, answer: "next", seen: seenVersion() }, button);
});

document.addEventListener("shown", follow);
