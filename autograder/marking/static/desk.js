// Draws the answer, and the mark beside it.

import { button, byId, counted, element, keycap } from "./dom.js";
import { bodyId, isScored, pointsOf, signed, toggled } from "./marks.js";
import { awaitsChoice } from "./session.js";

export const OFFER_KEYS = "abeg";
const FETCHED_AHEAD = 3;
let drawnAnswer = "";
let drawnHtml = "";
let drawnQuestion = null;

/** `act` runs a change and redraws. */
export function drawDesk(session, act) {
  const { task, question, queue } = session;
  if (drawnQuestion !== question.prompt + question.model) {
    drawnQuestion = question.prompt + question.model;
    for (const id of ["prompt", "model"]) {
      byId(id).hidden = !question[id];
      byId(id).lastChild.innerHTML = question[id];
    }
  }
  const place = `${session.index + 1} of ${queue.tasks.length}`;
  const students = Object.keys(task.answers).length;
  byId("heading").replaceChildren(
    queue.id.startsWith("written:") ? `Answer ${place}` : `${task.title} · ${place}`,
    ...(students > 1 ? [" ", element("span", { className: "pill" }, `${students} identical`)] : []),
  );
  byId("who").textContent = session.showNames || task.named ? task.who : "";
  if (byId("names")) byId("names").ariaPressed = session.showNames;
  drawAnswer(session);
  drawScore(session);
  byId("offers").replaceChildren(...offerRows(session, act));
  byId("rubric").replaceChildren(...rubricRows(session, act));
  byId("edit").hidden = !question.written;
  const comment = byId("comment");
  if (document.activeElement !== comment || !document.hasFocus())
    comment.value = session.mark.comment;
  comment.disabled = awaitsChoice(task);
  comment.placeholder = comment.disabled ? "Give a mark first" : "Markdown and $x^2$ work here";
}

/** Whether the answer on screen is the current task's, so that no mark is given unseen. */
export function isAnswerShown(session) {
  return byId("answer").dataset.key === session.task.key;
}

async function drawAnswer(session) {
  const { task, store } = session;
  const [answer, id] = [byId("answer"), bodyId(task)];
  if (drawnAnswer === id) return;
  drawnAnswer = id;
  answer.ariaBusy = !isAnswerShown(session);
  let html;
  try {
    html = await store.body(task);
  } catch (error) {
    if (drawnAnswer !== id) return;
    drawnAnswer = "";
    drawnHtml = "";
    answer.dataset.key = "";
    answer.ariaBusy = false;
    answer.replaceChildren(element("p", { className: "notice" }, error.message));
    return;
  }
  if (drawnAnswer !== id) return;
  // A PDF keeps its place while it is marked question by question.
  if (html !== drawnHtml) {
    answer.innerHTML = html;
    byId("pages").scrollTop = 0;
  }
  drawnHtml = html;
  answer.dataset.key = task.key;
  answer.ariaBusy = false;
  if (!session.task) return;
  const neighbour = session.queue.tasks.slice(session.index + 1, session.index + 2);
  for (const next of [...session.upcoming().slice(0, FETCHED_AHEAD), ...neighbour])
    store.body(next);
}

function drawScore({ task, question, mark }) {
  const scored = isScored(mark);
  const points = scored ? pointsOf(mark, question) : (task.automatic ?? "–");
  byId("score").replaceChildren(element("b", {}, String(points)), ` / ${question.outOf}`);
  byId("score").className = scored ? "given" : "";
  let source = task.holder ? `With ${task.holder}` : "Not marked";
  if (task.automatic !== null) source = task.question === "total" ? "The sum so far" : "Automatic";
  if (scored) source = task.marker ? `Marked by ${task.marker}` : "Marked";
  byId("marker").textContent = source;
}

function offerRows({ task, question, mark }, act) {
  if (isScored(mark))
    return mark.reason ? [element("p", { className: "soft" }, `Reason: ${mark.reason}`)] : [];
  const offers = task.offers.map((offer, number) => {
    const keys = offer.mark.items.map(
      (id) => question.rubric.findIndex((item) => item.id === id) + 1,
    );
    const items = keys.filter(Boolean).sort().join(", ");
    const details = [items && `Item${items.length > 1 ? "s" : ""} ${items}`, offer.mark.comment];
    const text = element(
      "span",
      {},
      offer.label,
      element("small", {}, details.filter(Boolean).join(" · ")),
    );
    const accept = () => act((session) => acceptOffer(session, number));
    return choice(
      OFFER_KEYS[number]?.toUpperCase(),
      text,
      String(pointsOf(offer.mark, question)),
      accept,
    );
  });
  return task.notice
    ? [element("div", { className: "notice" }, element("p", {}, task.notice), offers)]
    : offers;
}

export function acceptOffer(session, number) {
  const offer = session.task.offers[number];
  if (!offer || isScored(session.mark)) return;
  session.setMark({ ...offer.mark, comment: session.mark.comment || offer.mark.comment });
}

function rubricRows({ question, mark }, act) {
  const rows = question.rubric.map((item, number) => {
    const text = item.html
      ? element("span", { innerHTML: item.html })
      : element("span", {}, item.text);
    const toggle = () => act((session) => session.setMark(toggled(mark, item.id)));
    const row = choice(number < 9 && String(number + 1), text, signed(item.points), toggle);
    row.ariaPressed = mark.items.includes(item.id);
    row.classList.toggle("deduction", item.points < 0);
    return row;
  });
  if (mark.adjustment && rows.length) {
    const adjustment = mark.items.length ? "Adjusted by hand" : "Typed by hand";
    const remove = () => act((session) => session.setMark({ ...mark, adjustment: null }));
    const row = choice("P", element("span", {}, adjustment), signed(mark.adjustment), remove);
    row.ariaPressed = true;
    rows.push(row);
  }
  if (question.written && !rows.length) {
    const most = counted(question.outOf, "point");
    const text = `No rubric yet. A number key gives that many of the ${most}, and R starts a rubric.`;
    rows.push(element("p", { className: "soft" }, text));
  }
  return rows;
}

function choice(key, text, points, onclick) {
  const cap = key ? keycap(key) : element("span");
  return button([cap, text, element("b", {}, points)], onclick, "choice");
}
