// Which taps count: none while the page is behind, and none on a form that has just arrived or moved.

const SETTLE_MS = 400;
const NUDGE_PX = 16;

const holds = new WeakMap(); // by form, how many reasons it has to take no taps
let behind = false;

export const takesTaps = (form) => !behind && !holds.get(form);

function mark(form) {
  for (const button of form.querySelectorAll("button:not([type=button])")) {
    if (takesTaps(form)) button.removeAttribute("aria-disabled");
    else button.setAttribute("aria-disabled", "true");
  }
}

// Gives the function that lets go again.
export function hold(form) {
  const count = (change) => {
    holds.set(form, (holds.get(form) ?? 0) + change);
    mark(form);
  };
  count(1);
  return () => count(-1);
}

export function setBehind(value) {
  behind = value;
  document.getElementById("behind").hidden = !behind;
  document.body.toggleAttribute("data-behind", behind);
  for (const form of document.forms) mark(form);
}

// Runs a change to the page, and gives the forms that it brought.
export function settling(change) {
  const top = (form) => form.getBoundingClientRect().top;
  const before = new Map([...document.forms].map((form) => [form, top(form)]));
  change();
  for (const form of document.forms) {
    const stayed = Math.abs(top(form) - before.get(form)) <= NUDGE_PX;
    if (!stayed) setTimeout(hold(form), SETTLE_MS);
  }
  return [...document.forms].filter((form) => !before.has(form));
}
