// The link to the table: hearing of its changes, and sending it ours.

import { _ } from "./words.js";

const SILENCE_MS = 12000; // the server pings at least every six seconds
const RETRY_MS = 1000;
const POLL_MS = 1500;
const POLLS_A_STREAM = 10; // between tries for a stream
const PATIENCE_MS = 5000;
const UPLOAD_MS = 120000;
const BYTES_A_MS = 20; // since a Pi reads a whole backup through before it replies

export async function fetchSoon(url, options = {}, patience = options.body instanceof Blob ? UPLOAD_MS + options.body.size / BYTES_A_MS : PATIENCE_MS) {
  const controller = new AbortController();
  const timer = setTimeout(() => controller.abort(), patience);
  try {
    const response = await fetch(url, { ...options, signal: controller.signal });
    return { ok: response.ok, status: response.status, body: await response.json() };
  } finally {
    clearTimeout(timer);
  }
}

// Stays in step by a stream if there is room for one, and by polling if not.
export class Link {
  #attempt = 0; // whatever an earlier attempt hears is out of date
  #source = null;
  #timer = null;

  constructor(url, onFrame, onBehind, keepsWatch) {
    Object.assign(this, { url, onFrame, onBehind, keepsWatch });
    addEventListener("online", () => this.connect());
    addEventListener("offline", () => this.lost());
    document.addEventListener("visibilitychange", () => {
      this.onBehind(); // it cannot know what it missed
      this.connect();
    });
  }

  // With the digest of the page as it was loaded, the stream need not send it all again.
  connect(digest = "") {
    this.#stop();
    // A hidden page gives up its stream. A player's still asks, so that it can call him back.
    if (document.hidden) return this.keepsWatch() && this.#later(POLL_MS, () => this.#poll(0));
    let heard = false;
    const alive = () => {
      heard = true;
      this.#later(SILENCE_MS, () => this.lost());
    };
    this.#later(PATIENCE_MS, () => this.lost());
    this.#source = new EventSource(`${this.url}&have=${digest}`);
    this.#source.addEventListener("ping", alive);
    this.#source.onmessage = (event) => {
      alive();
      this.onFrame(JSON.parse(event.data));
    };
    this.#source.onerror = () => (heard ? this.lost() : this.#poll(POLLS_A_STREAM));
  }

  // After a change of our own, which a stream would bring unasked.
  refresh() {
    if (!this.#source) this.#poll(POLLS_A_STREAM);
  }

  lost() {
    this.#stop();
    this.onBehind();
    this.#later(RETRY_MS, () => this.connect());
  }

  async #poll(left) {
    const attempt = this.#stop();
    const reply = await fetchSoon(`${this.url}&once`).catch(() => null);
    if (attempt !== this.#attempt) return;
    if (!reply?.ok) return this.lost();
    this.#later(POLL_MS, () => (left ? this.#poll(left - 1) : this.connect()));
    this.onFrame(reply.body);
  }

  #later(delay, action) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(action, delay);
  }

  #stop() {
    clearTimeout(this.#timer);
    this.#source?.close();
    this.#source = null;
    return ++this.#attempt;
  }
}

// Sends changes one at a time, in the order of the taps, and each until the table has answered.

const UNSURE = 428;
const TRIES = 8;
const RESEND_MS = 500;
const KEEPALIVE_BYTES = 16000; // browsers allow little to outlive a page

const status = document.getElementById("sending");
const unanswered = [];
let queue = Promise.resolve();

const pad = (number) => String(Math.floor(Math.abs(number))).padStart(2, "0");

// A Pi has no clock of its own, so it takes the date from the phones.
function localTime() {
  const east = -new Date().getTimezoneOffset();
  const local = new Date(Date.now() + east * 60000).toISOString().slice(0, 19);
  return `${local}${east < 0 ? "-" : "+"}${pad(east / 60)}:${pad(east % 60)}`;
}

// Every try has the same key, so the table counts it once however many get through.
async function postOnce(url, body) {
  const key = crypto.getRandomValues(new Uint32Array(4)).join("-");
  const headers = { "Content-Type": "application/json", "Idempotency-Key": key, "Local-Time": localTime() };
  // The phone may be being locked. But Chromium will not send a file in that way.
  const keepalive = typeof body === "string" && body.length < KEEPALIVE_BYTES;
  for (let tries = 1; tries <= TRIES; tries++) {
    const reply = await fetchSoon(url, { method: "POST", headers, body, keepalive }).catch(() => null);
    if (reply) return reply;
    await new Promise((done) => setTimeout(done, RESEND_MS * tries));
  }
  return null;
}

// Posts a file, or anything else as JSON. If the table names a cost, the player is asked, and it goes again.
// Gives the last reply, which is `declined` if they said no, or null if there was none.
export async function post(url, body) {
  if (body instanceof Blob) return postOnce(url, body);
  const reply = await postOnce(url, JSON.stringify(body));
  if (reply?.status !== UNSURE) return reply;
  return agrees(reply.body.error) ? post(url, { ...body, confirmed: true }) : { ...reply, declined: true };
}

export const agrees = (cost) => confirm(_("{cost} Go on?", { cost }));

function showUnanswered() {
  status.hidden = !unanswered.length;
  status.textContent = _("Sending {what}…", { what: unanswered.map((tap) => tap.words).filter(Boolean).join(", ") });
}

// The tap shows at once, however slow the link is. A secret one shows only that it was made.
export function inTurn(button, send) {
  const secret = button?.closest("[data-private], [data-gate]");
  const tap = { button, words: secret ? "" : (button?.querySelector("b, span") ?? button)?.textContent.trim() };
  unanswered.push(tap);
  if (!secret) button?.setAttribute("data-sending", "");
  showUnanswered();
  const done = queue.then(send).finally(() => {
    unanswered.shift();
    if (!unanswered.some((each) => each.button === button)) button?.removeAttribute("data-sending");
    showUnanswered();
  });
  queue = done.catch(() => {});
  return done;
}

// Taps that wait their turn would go with the page, so a link waits for them, and a reload asks.
addEventListener("click", (event) => {
  const link = event.target.closest("a[href]");
  if (!link || !unanswered[1]) return;
  event.preventDefault();
  queue.then(() => location.assign(link.href));
});
addEventListener("beforeunload", (event) => unanswered[1] && event.preventDefault());
