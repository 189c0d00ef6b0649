// The store of the live page. A change waits in the browser's storage until the server has
// recorded it, so neither a stopped server nor a closed tab loses it.

import { counted, tell } from "./dom.js";
import { applyChange, bodyId, randomId } from "./marks.js";

const POLL = 1500; // ms
const MOST_BODIES = 40;

class Refusal extends Error {}

export class ServerStore {
  token = new URLSearchParams(location.search).get("token");
  prefix = `svmlab:${this.token}:`;
  tab = randomId();
  outbox = [];
  bodies = new Map();
  student = null; // whose own queue is wanted
  problem = "";
  sending = false;
  sent = 0;

  /** `page` has redraw(), showStatus() and isTyping(). */
  async start(page) {
    this.page = page;
    this.outbox = Object.keys(localStorage)
      .filter((slot) => slot.startsWith(this.prefix))
      .sort()
      .map((slot) => ({ slot, change: JSON.parse(localStorage.getItem(slot)) }));
    this.adopt(await this.request("state"));
    this.poll();
    addEventListener("focus", () => this.refresh());
  }

  get status() {
    const waiting = counted(this.outbox.length, "change");
    if (this.problem) {
      const failure = this.outbox.length ? `Not saved: ${waiting}.` : "Nothing is unsaved.";
      return {
        text: this.outbox.length ? "Not saved" : "Offline",
        failure: `${failure} ${this.problem}`,
      };
    }
    if (this.outbox.length) return { text: "Saving…" };
    return { text: "Saved", failure: this.state.problem };
  }

  get unsaved() {
    return this.outbox.length > 0;
  }

  url(path, query = {}) {
    return `/api/${path}?${new URLSearchParams({ ...query, token: this.token })}`;
  }

  async request(path, query, body) {
    const post = { method: "POST", headers: { "Content-Type": "application/json" } };
    const options = body ? { ...post, body: JSON.stringify(body) } : {};
    let response;
    let reply;
    try {
      response = await fetch(this.url(path, query), options);
      reply = await response.json();
    } catch {
      throw new Error(
        "svmlab is not answering. Run “svmlab mark” again, and this page carries on.",
      );
    }
    if (response.status === 400) throw new Refusal(reply.error);
    if (!response.ok) throw new Error(reply.error);
    return reply;
  }

  body(task) {
    const id = bodyId(task);
    if (!this.bodies.has(id)) {
      const [student] = Object.keys(task.answers);
      const query = { student, question: task.question, digest: task.answers[student].answer };
      const html = this.request("answer", query).then((reply) => reply.html);
      html.catch(() => this.bodies.delete(id));
      this.bodies.set(id, html);
      if (this.bodies.size > MOST_BODIES) this.bodies.delete(this.bodies.keys().next().value);
    }
    return this.bodies.get(id);
  }

  canEdit() {
    return true;
  }

  save(change) {
    const order = `${Date.now()}-${String(this.sent++).padStart(6, "0")}`;
    const entry = {
      slot: `${this.prefix}${order}-${this.tab}`,
      change: { ...change, source: this.tab, seen: this.state.seen },
    };
    this.outbox.push(entry);
    try {
      localStorage.setItem(entry.slot, JSON.stringify(entry.change));
    } catch {
      // It is still in the outbox, and the page will not close unasked while it is.
    }
    applyChange(this.state, change);
    this.send();
  }

  async send() {
    if (this.sending) return;
    this.sending = true;
    try {
      while (this.outbox.length) await this.sendFirst();
    } catch (error) {
      this.problem = error.message;
    }
    this.sending = false;
    this.page.showStatus();
  }

  async sendFirst() {
    const { slot, change } = this.outbox[0];
    let reply;
    try {
      reply = await this.request("change", {}, change);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      reply = { refusal: `Not saved. ${error.message}` };
    }
    this.outbox.shift();
    localStorage.removeItem(slot);
    this.problem = "";
    if (reply.refusal) tell(reply.refusal);
    const isForeseen = change.routine && !reply.refusal && reply.before === this.state.version;
    this.state.version = isForeseen ? reply.after : "";
    if (!isForeseen) this.refresh();
  }

  async poll() {
    await this.send();
    await this.refresh();
    setTimeout(() => this.poll(), POLL);
  }

  /** Takes in what other tabs, merges and grading runs have changed. */
  async refresh() {
    if (this.outbox.length) return;
    const [sent, student] = [this.sent, this.student];
    try {
      const state = await this.request("state", {
        since: this.state.version,
        student: student ?? "",
      });
      const wasOffline = Boolean(this.problem);
      this.problem = "";
      this.state.problem = state.problem;
      const outdated = sent !== this.sent || student !== this.student || this.page.isTyping();
      if (state.queues && !outdated) this.adopt(state);
      if ((state.queues && !outdated) || wasOffline) this.page.redraw();
    } catch (error) {
      this.problem = error.message;
    }
    this.page.showStatus();
  }

  adopt(state) {
    this.state = state;
    for (const { change } of this.outbox) {
      if (change.question in state.questions) applyChange(state, change);
    }
  }

  async openStudent(student) {
    this.student = student;
    this.adopt(await this.request("state", { student }));
  }
}
