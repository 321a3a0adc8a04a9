// A live page: shows the HTML that the server sends, and posts its forms as JSON.

import { Link, fetchSoon } from "./link.js";
import { morph } from "./morph.js";
import { standsBy } from "./secrets.js";
import { hold, setBehind, settling, takesTaps } from "./taps.js";

const REFUSAL_MS = 8000;

const refusal = document.getElementById("refusal");
const link = new Link(`/live?page=${document.body.dataset.page}`, show, () => setBehind(true));
const renewed = new WeakMap(); // by repeating question, the id that our own last tap gave it
let refusalTimer = null;
let sending = Promise.resolve(); // one change at a time, in the order of the taps

function show(frame) {
  document.body.dataset.version = frame.version;
  const focused = document.activeElement;
  const arrived = settling(() => {
    for (const [name, html] of Object.entries(frame.parts)) {
      morph(document.getElementById(name), html);
    }
  });
  setBehind(false);
  const question = arrived.find((form) => form.matches("#pad > .question, .place > .question"));
  if (question) present(question, !focused.isConnected);
}

function present(question, takeFocus) {
  if (takeFocus) question.querySelector("h2").focus({ preventScroll: true });
  const typing = document.activeElement.matches("input, textarea");
  if (question.getBoundingClientRect().top < 0 && !typing) scrollTo(0, 0);
}

function say(sentence) {
  refusal.textContent = sentence;
  refusal.hidden = !sentence;
  clearTimeout(refusalTimer);
  refusalTimer = setTimeout(() => (refusal.hidden = true), REFUSAL_MS);
}

// What is typed goes as it is, and any other value is JSON. A dot in a name nests it.
function bodyOf(form, button) {
  const body = {};
  for (const field of [...form.querySelectorAll("input, select, textarea"), button]) {
    if (!field?.name) continue;
    const [name, inner] = field.name.split(".");
    let value = field.value;
    if (field.type === "number") value = field.valueAsNumber;
    else if (!["text", "textarea"].includes(field.type)) value = JSON.parse(value);
    body[name] = inner ? { ...body[name], [inner]: value } : value;
  }
  return body;
}

async function send(form, body) {
  const repeats = "repeats" in form.dataset;
  if (repeats) body.question = newestId(form);
  const reply = await fetchSoon(form.action, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  }).catch(() => null);
  if (!reply) {
    say("That may not have reached the table; look again once the page has caught up.");
    return link.lost();
  }
  say(reply.body.error ?? "");
  if (reply.ok && form.dataset.then) return location.assign(form.dataset.then);
  if (reply.ok) accepted(form, reply.body, repeats);
  if (reply.body.token) link.connect(); // the stream must be opened with the new cookie
  else link.refresh();
}

function accepted(form, view, repeats) {
  form.reset();
  if (form.matches(".question") && !repeats) hold(form); // for good, since it is about to go
  const next = repeats && view.questions.find((each) => each.seat === form.dataset.seat);
  if (next && next.ask === form.dataset.ask) renewed.set(form, { id: next.id, version: view.version });
}

// A quick second tap can come before the stream has brought the question's new id.
function newestId(form) {
  const ours = renewed.get(form);
  const ahead = ours?.version > Number(document.body.dataset.version ?? 0);
  return ahead ? ours.id : JSON.parse(form.elements.question.value);
}

async function submit(form, button) {
  if (!takesTaps(form) || (form.dataset.confirm && !confirm(form.dataset.confirm))) return;
  const body = bodyOf(form, button);
  if (button?.matches(".reveals")) {
    if (!(await standsBy(form, button))) return;
    if (!form.isConnected || document.body.hasAttribute("data-behind")) {
      return say("That answer was not sent, since the table has moved on; look again.");
    }
  }
  const release = "repeats" in form.dataset ? () => {} : hold(form);
  sending = sending.then(() => send(form, body)).finally(release);
}

addEventListener("submit", (event) => {
  event.preventDefault();
  submit(event.target, event.submitter);
});
link.connect(document.body.dataset.digest);
