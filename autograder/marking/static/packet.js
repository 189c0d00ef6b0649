// The store of an offline packet. Each change is an entry of its own in the browser's storage, so
// two tabs add to each other's work. The file to send back is the list of those entries.

import { counted, element, tell } from "./dom.js";
import { applyChange } from "./marks.js";

const FILE_FORMAT = 1;

export class PacketStore {
  entries = new Map();
  sentAt = 0;
  storageFailed = false;

  constructor(packet) {
    this.packet = packet;
    this.state = packet.state;
    this.prefix = `svmlab:${packet.id}:`;
  }

  async start(page) {
    this.page = page;
    this.read();
    addEventListener("storage", () => {
      this.read();
      page.redraw();
    });
  }

  read() {
    this.withStorage(() => {
      const slots = Object.keys(localStorage).filter((slot) => slot.startsWith(this.prefix));
      this.take(slots.map((slot) => JSON.parse(localStorage.getItem(slot))));
      this.sentAt = Number(localStorage.getItem(`sent:${this.prefix}`));
    });
  }

  /** Of two entries for one thing, the later counts. Returns those that were news. */
  take(entries) {
    const news = entries.filter((entry) => entry.at > (this.entries.get(slotOf(entry))?.at ?? 0));
    news.sort((a, b) => (a.position ?? 0) - (b.position ?? 0));
    for (const entry of news) {
      this.entries.set(slotOf(entry), entry);
      applyChange(this.state, entry);
    }
    return news;
  }

  keep(entries) {
    for (const entry of this.take(entries)) {
      this.withStorage(() =>
        localStorage.setItem(this.prefix + slotOf(entry), JSON.stringify(entry)),
      );
    }
  }

  withStorage(action) {
    try {
      action();
    } catch {
      this.storageFailed = true;
    }
  }

  get latest() {
    return Math.max(0, ...Array.from(this.entries.values(), (entry) => entry.at));
  }

  get unsent() {
    return [...this.entries.values()].filter((entry) => entry.at > this.sentAt).length;
  }

  get unsaved() {
    return this.storageFailed && this.unsent > 0;
  }

  get status() {
    if (this.storageFailed) {
      const failure =
        "This browser is not keeping your marks. Save the file to send back before you close the page.";
      return { text: "Not saved", failure };
    }
    return { text: this.unsent ? `${counted(this.unsent, "change")} to send` : "Nothing to send" };
  }

  async body(task) {
    return this.packet.bodies[task.key];
  }

  /** Everyone shares the items that the packet came with, so they change only on the live page. */
  canEdit(item) {
    return this.entries.has(`item:${item.id}`);
  }

  save(change) {
    const { type, key, mark, question, id, item, position } = change;
    const entry = type === "mark" ? { type, key, mark } : { type, question, id, item, position };
    this.keep([{ ...entry, at: Math.max(Date.now(), this.latest + 1) }]);
  }

  download() {
    const file = {
      format: FILE_FORMAT,
      packet: this.packet.id,
      entries: [...this.entries.values()],
    };
    const blob = new Blob([JSON.stringify(file)], { type: "application/json" });
    element("a", { href: URL.createObjectURL(blob), download: this.packet.fileName }).click();
    this.sentAt = this.latest;
    this.withStorage(() => localStorage.setItem(`sent:${this.prefix}`, this.sentAt));
    this.page.showStatus();
  }

  async resume(upload) {
    try {
      const file = JSON.parse(await upload.text());
      if (file.packet !== this.packet.id) throw new Error("another packet");
      this.keep(file.entries);
    } catch {
      tell(`${upload.name} was not saved from this packet.`);
    }
    this.page.redraw();
  }
}

function slotOf(entry) {
  return `${entry.type}:${entry.key ?? entry.id}`;
}
