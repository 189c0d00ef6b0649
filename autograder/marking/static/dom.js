export const byId = (id) => document.getElementById(id);

/** An element. Strings among the children stay text. */
export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.flat().filter((child) => child || child === 0));
  return made;
}

export function button(label, onclick, className = "") {
  return element("button", { type: "button", onclick, className }, label);
}

export function keycap(key) {
  return element("kbd", {}, key);
}

export function table(headings, rows) {
  const cells = (tag, row) => element("tr", {}, ...row.map((cell) => element(tag, {}, cell)));
  return element("table", {}, cells("th", headings), ...rows.map((row) => cells("td", row)));
}

/** A search box's key handler, given the element that holds what it found. */
export function enterOpensFirst(found) {
  return (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    found.querySelector("button")?.click();
  };
}

export function counted(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** It stays until it is dismissed. */
export function tell(text) {
  const message = byId("message");
  const before = message.hidden ? "" : `${message.firstChild.textContent}\n`;
  message.firstChild.textContent = before.includes(text) ? before.trim() : before + text;
  message.hidden = false;
}

export function dismissMessage() {
  byId("message").hidden = true;
}

export function openDialog(className, ...children) {
  const dialog = byId("dialog");
  dialog.className = className;
  const close = button("×", () => dialog.close(), "close");
  close.ariaLabel = "Close";
  dialog.replaceChildren(element("div", {}, ...children), close);
  dialog.showModal();
  return dialog;
}

/** A dialog that Enter submits and Escape leaves. */
export function openForm(title, fields, onsubmit) {
  const cancel = button("Cancel", () => byId("dialog").close());
  const save = element("button", { className: "primary" }, "Save ", keycap("↵"));
  const actions = element("div", { className: "actions" }, cancel, save);
  const form = element("form", { method: "dialog", onsubmit }, fields, actions);
  return openDialog("", element("h2", {}, title), form);
}
