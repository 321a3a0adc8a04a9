// A tracker's page: steppers that show each tap at once, clocks that tick, and the tools' forms.

import { fetchSoon } from "../link.js";
import { deliver, say } from "../page.js";
import { _ } from "../words.js";

const BURST_MS = 3000; // as long as the table sums taps into one entry
const TICK_MS = 250;

const bursts = new Map(); // by path: what our own taps have made of a counter
let timers = null; // as the table last gave them, with the moment at which it did

const game = () => Number(document.body.dataset.game); // a tap counts only in the game that it was made in
const stepperOf = (path) => document.querySelector(`fieldset[name="${CSS.escape(path)}"]`);
const figureOf = (stepper) => stepper.querySelector(".aside");
const valueOf = (stepper) => Number((figureOf(stepper).dataset.showing ?? figureOf(stepper).textContent).replace("−", "-"));
const written = (number) => String(number).replace("-", "−");

function setShowing(element, text) {
  if (text === null) delete element.dataset.showing;
  else element.dataset.showing = text;
}

// Our own figure stands until the page has heard of the last tap, so it never flickers back.
function showBursts() {
  for (const [path, burst] of bursts) {
    const ahead = burst.was === game() && (burst.unanswered || burst.version > Number(document.body.dataset.version ?? 0));
    const stepper = stepperOf(path);
    if (!ahead && burst.untold) sayIfCutShort(burst);
    if (!ahead && !burst.timer) bursts.delete(path);
    if (!stepper) continue;
    setShowing(figureOf(stepper), ahead ? written(burst.value) : null);
    setShowing(stepper.firstChild, burst.timer && burst.sum ? `${burst.sum > 0 ? "+" : ""}${written(burst.sum)}` : null);
  }
}

function moved(stepper, by) {
  const [low, high, wraps] = stepper.dataset.repeats.split(" ").map((each) => Number(each) || each === "wraps" || 0);
  const sum = valueOf(stepper) + by;
  if (wraps) return { value: ((sum % (high + 1)) + high + 1) % (high + 1), by };
  const value = Math.max(low, Math.min(high, sum));
  return { value, by: value - valueOf(stepper) };
}

// The page holds where bounds stopped our own latest add, and the counters that it is linked to.
function sayIfCutShort(burst) {
  burst.untold = false;
  const sentence = document.getElementById("cut-short")?.dataset.says;
  if (sentence) say(sentence);
}

async function add(stepper, by, tapped, before) {
  const path = stepper.name;
  const burst = bursts.get(path) ?? { unanswered: 0, version: 0 };
  burst.was = game();
  const move = moved(stepper, by);
  burst.sum = (burst.timer ? burst.sum : 0) + move.by;
  burst.value = move.value;
  burst.asked = (burst.timer ? burst.asked : 0) + by;
  const leavesLine = !tapped || burst.asked !== 0; // taps that cancel out leave none
  burst.unanswered++;
  clearTimeout(burst.timer);
  burst.timer = setTimeout(() => {
    burst.timer = null;
    showBursts();
  }, BURST_MS);
  bursts.set(path, burst);
  showBursts();
  const view = await deliver("/api/add", { path, by, before, burst: tapped, was: game() });
  if (view) burst.version = view.version;
  else burst.sum = 0;
  burst.untold = Boolean(view) && leavesLine;
  burst.unanswered--;
  showBursts();
}

// Outside the live parts, so that nothing another player does can disturb the typing.
function typeInto(stepper) {
  const dialog = document.getElementById("typing").content.firstChild.cloneNode(true);
  const [owner, was] = [stepper.closest(".piece, .side").querySelector("bdi, h3"), game()];
  dialog.querySelector("small").textContent = owner.textContent;
  dialog.querySelector("span").textContent = _("{what}: {answer}", { what: stepper.firstChild.textContent, answer: written(valueOf(stepper)) });
  dialog.onclose = () => dialog.remove();
  dialog.onsubmit = (event) => {
    event.stopPropagation();
    const [way, now] = [event.submitter.value, was === game() && stepperOf(stepper.name)];
    const typed = dialog.querySelector("input").valueAsNumber;
    if (way && !now) return say(_("That counter has gone, since the game has changed."));
    const by = way && (way === "0" ? typed - valueOf(now) : typed * way);
    if (by) add(now, by, false, way === "0" ? typed - by : undefined);
  };
  document.body.append(dialog);
  dialog.showModal();
}

addEventListener("click", (event) => {
  const about = event.target.closest("[data-why]")?.dataset.why;
  if (about) import("./tracker-why.js").then(({ explain }) => explain(about));
  const button = event.target.closest(".side fieldset button");
  if (!button || "behind" in document.body.dataset) return;
  if (button.value) add(button.parentNode, Number(button.value), true);
  else typeInto(button.parentNode);
});

const takers = (pick) => pick.dataset.for.split(" ").filter((seat) => pick.form.querySelector(`[value=${seat}]:checked`));

const BODIES = {
  call: (form, pick) => ({ pick: pick.value, seats: takers(pick), was: game() }),
  countdown: (form) => ({ seconds: 60 * form.minutes.valueAsNumber }),
};

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!form.dataset.makes) return;
  event.preventDefault();
  event.stopPropagation();
  deliver(form.getAttribute("action"), BODIES[form.dataset.makes](form, event.submitter), event.submitter);
});

function offerPicks() {
  for (const pick of document.querySelectorAll("[data-least]")) pick.disabled = takers(pick).length < pick.dataset.least;
}

document.addEventListener("change", offerPicks);

function asClock(seconds) {
  return `${Math.floor(seconds / 60)}:${String(Math.floor(seconds) % 60).padStart(2, "0")}`;
}

// A player's clock goes on into overtime, and the countdown (which names no seat) stops at nothing.
function tick() {
  if (!timers) return;
  const passed = (performance.now() - timers.heard) / 1000;
  const played = timers.paused ? 0 : passed;
  const counted = timers.through_pause ? passed : played;
  for (const clock of document.querySelectorAll("[data-clock]")) {
    const { clock: seat, allowed, showing } = clock.dataset;
    if (!seat && timers.countdown === null) continue;
    const left = Math.ceil(seat ? allowed - (timers.used[seat] ?? 0) - (seat === timers.turn ? played : 0) : timers.countdown - counted);
    const text = left > 0 ? asClock(left) : seat ? `+${asClock(-left)}` : _("Time!");
    if (text === showing) continue;
    setShowing(clock, text);
  }
}

async function catchUp() {
  offerPicks();
  showBursts();
  if (!document.querySelector("[data-clock]")) return;
  const { version } = document.body.dataset;
  const reply = await fetchSoon("/api/clock").catch(() => null);
  if (version !== document.body.dataset.version) return;
  if (reply?.ok) timers = { ...reply.body, heard: performance.now() };
  else setTimeout(catchUp, BURST_MS);
  tick();
}

document.addEventListener("shown", catchUp);
setInterval(tick, TICK_MS);
catchUp();
