// Where the TA is, and what they can undo. A task is one thing to mark: a group of identical
// answers, an exercise, or a student's total. A queue is the tasks of one tab.

import { isScored, NO_MARK, tasksWithKey } from "./marks.js";

export const FINISHED = "finished";

export class Session {
  tab = ""; // a queue's id, or the name of another screen
  places = new Map(); // by queue: the key of its current task, and where that was
  history = [];
  settledAt = new Map(); // by key: the record's last mark, before the TA chose among offers
  previous = null; // the task that was on screen before this one
  showNames = false;

  constructor(store) {
    this.store = store;
  }

  get state() {
    return this.store.state;
  }

  /** Those that have a tab. One student's own queue does not. */
  get queues() {
    return this.state.queues.filter((queue) => queue.tasks.length && queue.id !== "student");
  }

  get queue() {
    return this.state.queues.find((queue) => queue.id === this.tab);
  }

  /** A task that has gone, because its answer changed, gives its place to a neighbour. */
  get index() {
    const { key, index } = this.places.get(this.tab) ?? { index: 0 };
    const found = this.queue.tasks.findIndex((task) => task.key === key);
    return found < 0 ? Math.min(index, this.queue.tasks.length - 1) : found;
  }

  get task() {
    return this.queue?.tasks[this.index];
  }

  get question() {
    return this.state.questions[this.task.question];
  }

  get mark() {
    return this.task.mark ?? NO_MARK;
  }

  open(tab) {
    this.tab = tab;
    if (!this.queue?.tasks.length) return;
    const firstToMark = Math.max(this.queue.tasks.findIndex(needsMark), 0);
    this.goTo(this.places.has(tab) ? this.index : firstToMark);
  }

  goTo(index) {
    const task = this.queue.tasks[index];
    if (!task) return;
    if (task !== this.task) this.previous = this.task;
    this.places.set(this.tab, { key: task.key, index });
  }

  /** Returns whether the current task has gone, and another has taken its place. */
  followQueue() {
    const place = this.places.get(this.tab);
    if (!place || !this.task || this.task.key === place.key) return false;
    this.goTo(this.index);
    return true;
  }

  /** The tasks that Enter will reach in this queue, nearest first. */
  upcoming() {
    const [tasks, index] = [this.queue.tasks, this.index];
    return [...tasks.slice(index + 1), ...tasks.slice(0, index)].filter(needsMark);
  }

  next() {
    const [task] = this.upcoming();
    if (this.tab === "student" && this.index + 1 < this.queue.tasks.length)
      this.goTo(this.index + 1);
    else if (task && this.tab !== "student") this.goTo(this.queue.tasks.indexOf(task));
    else this.openUnfinished(this.queue);
  }

  openUnfinished(except) {
    const unfinished = this.queues.filter((queue) => queue.tasks.some(needsMark));
    const queue = unfinished.find((other) => other !== except);
    this.places.delete(queue?.id);
    this.open(queue?.id ?? FINISHED);
  }

  /** Taking away a mark that settled a conflict, or an offer, brings that back. */
  setMark(mark, task = this.task) {
    const { key, mark: before } = task;
    const tab = this.tab;
    if (awaitsChoice(task)) this.settledAt.set(key, this.state.seen);
    const save = (target, given) => {
      const restore = isScored(given) ? null : (this.settledAt.get(key) ?? null);
      this.saveMark(target, isScored(given) || given?.comment ? given : null, restore);
    };
    this.history.push(() => {
      this.tab = tab;
      this.places.set(tab, { key, index: 0 });
      save(tasksWithKey(this.state, key)[0] ?? task, before);
    });
    save(task, mark);
  }

  /** `restore` asks for all that stood at an earlier time, such as both sides of a conflict. */
  saveMark(task, mark, restore) {
    const { key, question, answers } = task;
    // Whether the page can tell for itself all that the change will do.
    const isPlain = this.tab.startsWith("written:") && !task.offers.length && restore === null;
    const routine = isPlain && !this.showsGradeOf(answers);
    this.store.save({ type: "mark", key, question, answers, mark, restore, routine });
  }

  /** Whether another tab has any of these students' points, which only the server works out. */
  showsGradeOf(students) {
    const others = this.state.queues.filter((queue) => !queue.id.startsWith("written:"));
    const isTheirs = (task) => Object.keys(task.answers).some((student) => student in students);
    return others.some((queue) => queue.tasks.some(isTheirs));
  }

  /** Each edit is {id, position, was, item}, with null for an item that is not there. */
  editRubric(question, edits) {
    const save = (edit) => this.store.save({ type: "item", question, ...edit });
    edits.forEach(save);
    this.history.push(() => {
      for (const edit of edits) save({ ...edit, was: edit.item, item: edit.was });
    });
  }

  async openStudent(student, question) {
    await this.store.openStudent(student);
    this.tab = "student";
    const index = this.queue.tasks.findIndex((task) => task.question === question);
    this.goTo(Math.max(index, 0));
  }

  undo() {
    this.history.pop()?.();
  }
}

/** Whether earlier marks stand behind it, which anything but a mark must leave alone. */
export function awaitsChoice(task) {
  return Boolean(task.notice) && task.offers.length > 0 && !isScored(task.mark);
}

export function isOpen(task) {
  return task.required && !isScored(task.mark);
}

function needsMark(task) {
  return isOpen(task) && !task.holder;
}
