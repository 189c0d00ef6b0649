// Starts the page, draws its frame, and turns keys into actions.

import { acceptOffer, drawDesk, isAnswerShown, OFFER_KEYS } from "./desk.js";
import {
  askLateness,
  askPoints,
  askRubric,
  listAnswers,
  showKeys,
  showSubmission,
} from "./dialogs.js";
import { button, byId, dismissMessage, element, tell } from "./dom.js";
import { isScored, NO_MARK, toggled, withFullPoints } from "./marks.js";
import { PacketStore } from "./packet.js";
import { finishedScreen, studentsScreen, teamScreen } from "./screens.js";
import { ServerStore } from "./server.js";
import { FINISHED, isOpen, Session } from "./session.js";

const TYPING_PAUSE = 800; // ms before a comment is saved

const packet = JSON.parse(byId("packet").textContent);
const store = packet ? new PacketStore(packet) : new ServerStore();
const session = new Session(store);
const comment = byId("comment");
let commentTimer = null;
let drawnScreen = "";

function act(change) {
  saveComment();
  change(session);
  redraw();
}

function tabs() {
  const screens = packet
    ? []
    : [
        { id: "students", title: "Students" },
        { id: "team", title: "Team" },
      ];
  return [...session.queues, ...screens];
}

function redraw() {
  if (session.followQueue() && session.tab.startsWith("written:")) {
    tell("The answer that you were on has been replaced, so this is another.");
  }
  byId("tabs").replaceChildren(...tabs().map(tabButton));
  showStatus();
  byId("marking").hidden = !session.task;
  byId("screen").hidden = Boolean(session.task);
  if (session.task) {
    drawnScreen = "";
    drawDesk(session, act);
  } else if (drawnScreen !== session.tab || session.tab === FINISHED) {
    drawScreen();
  }
}

function tabButton({ id, title, tasks }) {
  const tab = button(title, () => act(() => session.open(id)));
  tab.ariaCurrent = id === (session.tab === "student" ? "students" : session.tab);
  if (tasks) {
    const done = tasks.filter((task) => !isOpen(task)).length;
    const progress = element("progress", { max: tasks.length, value: done });
    tab.append(element("small", {}, `${done}/${tasks.length}`), progress);
  }
  return tab;
}

async function drawScreen() {
  const tab = session.tab;
  drawnScreen = tab;
  const screens = {
    students: () => studentsScreen(session, openStudent),
    team: () => teamScreen(session, drawScreen),
  };
  let screen;
  try {
    screen = await (screens[tab] ?? finishedScreen)(session);
  } catch (error) {
    screen = element("p", { className: "notice" }, error.message);
  }
  if (tab !== session.tab) return;
  byId("screen").replaceChildren(screen);
  screen.querySelector("[type=search]")?.focus();
}

function showStatus() {
  const { text, failure } = store.status;
  byId("status").textContent = text;
  showFailure(failure);
}

function showFailure(text) {
  byId("failure").textContent = text ?? "";
  byId("failure").hidden = !text;
}

function isTyping() {
  return byId("dialog").open || (document.activeElement === comment && document.hasFocus());
}

function saveComment() {
  if (commentTimer === null) return;
  clearTimeout(commentTimer);
  commentTimer = null;
  session.setMark({ ...session.mark, comment: comment.value.trim() });
}

function givePoints(points) {
  if (session.task.needsReason) askPoints(session, act, points);
  else if (points <= session.question.outOf)
    session.setMark({ ...session.mark, items: [], adjustment: points });
}

function pressNumber(number) {
  const { rubric } = session.question;
  if (!number || !rubric.length) givePoints(number);
  else if (rubric[number - 1]) session.setMark(toggled(session.mark, rubric[number - 1].id));
}

function giveFullPoints() {
  if (session.task.needsReason) givePoints(session.question.outOf);
  else session.setMark(withFullPoints(session.mark, session.question));
}

function repeatPrevious() {
  const { previous, task } = session;
  if (previous?.question === task.question && isScored(previous.mark))
    session.setMark(previous.mark);
}

function toggleNames() {
  session.showNames = !session.showNames;
}

function foldGuidance() {
  const open = !byId("prompt").open;
  byId("prompt").open = open;
  byId("model").open = open;
}

async function openStudent(student, question) {
  await session.openStudent(student, question).catch((error) => tell(error.message));
  redraw();
}

function openThisStudent(question) {
  openStudent(Object.keys(session.task.answers)[0], question);
}

function nextTab() {
  const ids = tabs().map((tab) => tab.id);
  session.open(ids[(ids.indexOf(session.tab) + 1) % ids.length]);
}

const ANYWHERE = {
  "?": () => showKeys(store),
  q: nextTab,
  u: () => session.undo(),
  Enter: () => (session.task ? session.next() : session.openUnfinished()),
  ...(packet ? { d: () => store.download() } : { "/": () => session.open("students") }),
};
const ON_A_TASK = {
  ArrowLeft: () => session.goTo(session.index - 1),
  ArrowRight: () => session.goTo(session.index + 1),
  ArrowUp: () => byId("pages").scrollBy(0, -120),
  ArrowDown: () => byId("pages").scrollBy(0, 120),
  l: () => listAnswers(session, act),
  m: foldGuidance,
  r: () => session.question.written && askRubric(session, act),
  ...(!packet && {
    n: toggleNames,
    o: () => showSubmission(session),
    t: () => session.task.question === "total" && askLateness(session),
    v: () => openThisStudent(),
  }),
};
const MARKING = {
  c: () => comment.focus(),
  f: giveFullPoints,
  p: () => askPoints(session, act),
  s: repeatPrevious,
  x: () => session.task.mark && session.setMark({ ...NO_MARK, comment: session.mark.comment }),
};
for (let number = 0; number <= 9; number++) MARKING[number] = () => pressNumber(number);
for (const [number, key] of [...OFFER_KEYS].entries())
  MARKING[key] = () => acceptOffer(session, number);

function actionFor(key) {
  if (!session.task) return ANYWHERE[key];
  return ANYWHERE[key] ?? ON_A_TASK[key] ?? (isAnswerShown(session) ? MARKING[key] : undefined);
}

function keyOf(event) {
  if (event.ctrlKey || event.metaKey) return event.key === "z" && !event.shiftKey ? "u" : "";
  if (event.altKey || (event.repeat && !event.key.startsWith("Arrow"))) return "";
  // On a French or Czech keyboard the number row types other characters.
  if (/^Digit\d$/.test(event.code) && !event.shiftKey) return event.code.at(-1);
  return event.key.length === 1 ? event.key.toLowerCase() : event.key;
}

function onKey(event) {
  const { target } = event;
  if (byId("dialog").open || event.defaultPrevented || event.isComposing) return;
  if (target.matches("input, textarea, select") && target.offsetParent) {
    const finishesComment = target === comment && event.key === "Enter" && !event.shiftKey;
    if (finishesComment) event.preventDefault();
    if (finishesComment || event.key === "Escape") target.blur();
    return;
  }
  if (event.key === "Escape") dismissMessage();
  if (event.key === "Enter" && target.matches("button, a, summary")) return;
  const action = actionFor(keyOf(event));
  if (!action) return;
  event.preventDefault();
  act(action);
}

function onClick({ target }) {
  const action = actionFor(target.closest("button[data-key]")?.dataset.key);
  if (action) act(action);
  if (target.matches("img.picture")) target.classList.toggle("enlarged");
  if (target.matches("[data-question]")) openThisStudent(target.dataset.question);
  if (target.matches("[data-file]")) location.href = store.url("file", { ...target.dataset });
}

function watchForMoreBelow() {
  const show = (entries) => {
    byId("more").hidden = entries.at(-1).isIntersecting;
  };
  const within = { root: byId("pages"), rootMargin: "0px 0px 24px" };
  new IntersectionObserver(show, within).observe(byId("end"));
}

async function start() {
  await store.start({ redraw, showStatus, isTyping });
  addEventListener("keydown", onKey);
  addEventListener("click", onClick);
  // A clicked button must not take the focus, or Enter would press it again.
  addEventListener("mousedown", (event) => {
    if (!event.target.closest("button, summary") || event.target.closest("form")) return;
    event.preventDefault();
    comment.blur();
  });
  addEventListener("beforeunload", (event) => {
    saveComment();
    if (store.unsaved) event.preventDefault();
  });
  watchForMoreBelow();
  comment.oninput = () => {
    clearTimeout(commentTimer);
    commentTimer = setTimeout(() => act(saveComment), TYPING_PAUSE);
  };
  comment.onblur = () => act(saveComment);
  byId("message").lastChild.onclick = dismissMessage;
  byId("send")?.addEventListener("click", () => act(() => store.download()));
  act(() => session.openUnfinished());
}

start().catch((error) => showFailure(error.message));
