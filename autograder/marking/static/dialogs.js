import {
  button,
  byId,
  counted,
  element,
  enterOpensFirst,
  openDialog,
  openForm,
  table,
  tell,
} from "./dom.js";
import { isScored, pointsOf, randomId, withPoints } from "./marks.js";

const MOST_LISTED = 200;

function field(label, input) {
  return element("label", { className: "field" }, label, input);
}

/** Takes a decimal comma too. */
function numberInput(value, least, most) {
  const input = element("input", { value, inputMode: "decimal", className: "number" });
  input.number = () => Number(input.value.replace(",", ".").replace("−", "-"));
  input.oninput = () => {
    const fits = input.number() >= least && input.number() <= most;
    input.setCustomValidity(fits ? "" : `Give a number from ${least} to ${most}.`);
  };
  input.oninput();
  return input;
}

export function askPoints(session, act, suggested) {
  const { task, question, mark } = session;
  const current = isScored(mark) ? pointsOf(mark, question) : "";
  const points = Object.assign(numberInput(suggested ?? current, 0, question.outOf), {
    required: true,
  });
  const reason = element("input", {
    value: mark.reason,
    required: true,
    pattern: ".*\\S.*",
    maxLength: 1000,
  });
  const fields = [field(`Points, out of ${question.outOf}`, points)];
  if (task.needsReason) fields.push(field("Reason, which the student will see", reason));
  openForm(task.title, fields, () => {
    const given = withPoints({ ...mark, reason: reason.value.trim() }, points.number(), question);
    act(() => session.setMark(given, task));
  });
  points.focus();
  if (suggested === undefined) points.select();
}

export function askLateness({ store, task }) {
  const [student] = Object.keys(task.answers);
  const when = element("input", { required: true, placeholder: "2, or 2027-03-06 09:30" });
  openForm(task.who, [field("Days late, or the time that it was handed in", when)], async () => {
    await store
      .request("late", {}, { student, when: when.value })
      .catch((error) => tell(`Not saved. ${error.message}`));
    store.refresh();
  });
}

export function askRubric(session, act) {
  const { question, store } = session;
  const name = session.task.question;
  const tasks = session.state.queues.find((queue) => queue.id === `written:${name}`)?.tasks ?? [];
  const rows = [];
  const grid = element("div", { className: "editor" });

  function addRow(was) {
    const disabled = Boolean(was) && !store.canEdit(was);
    const placeholder = was ? "Left empty, it is removed" : "A new item";
    const text = element("input", {
      value: was?.text ?? "",
      placeholder,
      disabled,
      maxLength: 500,
    });
    const points = Object.assign(numberInput(was?.points ?? "", -1000, 1000), { disabled });
    text.ariaLabel = `Item ${rows.length + 1}`;
    points.ariaLabel = `Points for item ${rows.length + 1}`;
    const users = tasks.filter((task) => task.mark?.items.includes(was?.id));
    const students = users.reduce((sum, task) => sum + Object.keys(task.answers).length, 0);
    const row = { was, text, points, position: rows.length };
    text.oninput = () => {
      points.required = Boolean(text.value.trim());
      if (row === rows.at(-1)) addRow(null);
    };
    rows.push(row);
    const usage = element("small", { className: "soft" }, was && counted(students, "student"));
    grid.append(element("kbd", {}, rows.length), text, points, usage);
    return text;
  }

  question.rubric.forEach(addRow);
  const fresh = addRow(null);
  const advice = store.packet
    ? "Items that you add reach everyone when your file is merged. The others are changed there."
    : "A change reaches everyone who has the item. Negative points deduct.";
  openForm(`Rubric for ${name}`, [element("p", { className: "soft" }, advice), grid], () => {
    const edits = rows.map(editOf).filter(Boolean);
    if (edits.length) act(() => session.editRubric(name, edits));
  });
  byId("dialog").className = "roomy";
  fresh.focus();
}

function editOf({ was, text, points, position }) {
  const id = was?.id ?? randomId();
  const item = text.value.trim() ? { id, text: text.value.trim(), points: points.number() } : null;
  const unchanged = item?.text === was?.text && item?.points === was?.points;
  return unchanged ? null : { id, position, was, item };
}

export function listAnswers(session, act) {
  const { queue, state } = session;
  const filters = new Map([
    ["All", () => true],
    ["Not marked", (task) => !isScored(task.mark)],
    ["With a comment", (task) => task.mark?.comment],
  ]);
  const rubric = queue.id.startsWith("written:") ? session.question.rubric : [];
  rubric.forEach((item, number) => {
    filters.set(`${number + 1}. ${item.text}`, (task) => task.mark?.items.includes(item.id));
  });
  const words = element("input", {
    type: "search",
    placeholder: "Words in the first lines, or a marker",
  });
  const options = Array.from(filters.keys(), (label) => new Option(label, label));
  const filter = element("select", { ariaLabel: "Which answers" }, options);
  const found = element("div", { className: "found" });

  function row(task) {
    const index = queue.tasks.indexOf(task);
    const go = () => {
      byId("dialog").close();
      act(() => session.goTo(index));
    };
    const points = isScored(task.mark) ? pointsOf(task.mark, state.questions[task.question]) : "–";
    return [index + 1, button(task.excerpt || task.title, go, "link"), points, task.marker];
  }

  function draw() {
    const wanted = words.value.toLowerCase();
    const tasks = queue.tasks
      .filter(filters.get(filter.value))
      .filter((task) => `${task.excerpt} ${task.marker}`.toLowerCase().includes(wanted));
    const shown = tasks.length > MOST_LISTED ? `The first ${MOST_LISTED} of ` : "";
    found.replaceChildren(
      element("p", { className: "soft" }, shown + counted(tasks.length, "answer")),
      table(["", "Begins", "Points", "Marker"], tasks.slice(0, MOST_LISTED).map(row)),
    );
  }

  words.oninput = draw;
  filter.onchange = draw;
  words.onkeydown = enterOpensFirst(found);
  draw();
  openDialog(
    "wide",
    element("h2", {}, queue.title),
    element("div", { className: "row" }, words, filter),
    found,
  );
}

export async function showSubmission({ store, task }) {
  const page = element("div", { className: "prose", tabIndex: 0 }, "Opening…");
  openDialog("wide", page);
  try {
    const [student] = Object.keys(task.answers);
    page.innerHTML = (await store.request("submission", { student })).html;
  } catch (error) {
    page.textContent = error.message;
  }
}

export function showKeys(store) {
  const dialog = openDialog("", byId("keys").content.cloneNode(true));
  byId("resume")?.addEventListener("change", ({ target }) => {
    dialog.close();
    store.resume(target.files[0]);
  });
}
