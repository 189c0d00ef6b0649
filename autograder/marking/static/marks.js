// A mark is {items, adjustment, comment, reason}. With no item and a null adjustment it is only a
// comment. The server works points out again, so these serve the screen alone.

export const NO_MARK = { items: [], adjustment: null, comment: "", reason: "" };

export function isScored(mark) {
  return Boolean(mark) && (mark.items.length > 0 || mark.adjustment !== null);
}

function rounded(points) {
  return Math.round(points * 1e4) / 1e4;
}

export function signed(points) {
  return `${points < 0 ? "−" : "+"}${Math.abs(rounded(points))}`;
}

function itemPoints(ids, rubric) {
  return rubric.reduce((sum, item) => sum + (ids.includes(item.id) ? item.points : 0), 0);
}

export function pointsOf(mark, question) {
  const sum = itemPoints(mark.items, question.rubric) + (mark.adjustment ?? 0);
  return rounded(Math.min(Math.max(sum, 0), question.outOf));
}

export function toggled(mark, id) {
  const others = mark.items.filter((other) => other !== id);
  const items = mark.items.includes(id) ? others : [...others, id];
  return { ...mark, items, adjustment: mark.adjustment || null };
}

export function withPoints(mark, points, question) {
  return { ...mark, adjustment: rounded(points - itemPoints(mark.items, question.rubric)) };
}

/** The items that earn points, from the top, until they reach the maximum. */
export function withFullPoints(mark, question) {
  const items = [];
  const missing = () => rounded(question.outOf - itemPoints(items, question.rubric));
  for (const item of question.rubric) {
    if (item.points > 0 && missing() > 0) items.push(item.id);
  }
  return { ...mark, items, adjustment: missing() > 0 ? missing() : null };
}

/** Puts a change into the state that the page draws. */
export function applyChange(state, change) {
  if (change.type === "mark") {
    for (const task of tasksWithKey(state, change.key)) {
      Object.assign(task, { mark: change.mark, marker: state.marker });
    }
    return;
  }
  const rubric = state.questions[change.question].rubric;
  const found = rubric.findIndex((item) => item.id === change.id);
  const place = found < 0 ? change.position : found;
  rubric.splice(place, found < 0 ? 0 : 1, ...(change.item ? [change.item] : []));
}

export function tasksWithKey(state, key) {
  return state.queues.flatMap((queue) => queue.tasks.filter((task) => task.key === key));
}

/** A written answer's text is fixed by its key. What is said of anything else can change. */
export function bodyId(task) {
  return `${task.key} ${task.revision}`;
}

export function randomId() {
  return crypto.getRandomValues(new Uint32Array(2)).join("-");
}
