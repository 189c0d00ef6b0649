// The screens that show no answer: the students, the team, and the end.

import { button, counted, element, enterOpensFirst, keycap, table, tell } from "./dom.js";
import { signed } from "./marks.js";
import { isOpen } from "./session.js";

const MOST_STUDENTS = 100;

export function finishedScreen({ state, queues, store }) {
  const open = queues.flatMap((queue) => queue.tasks.filter(isOpen));
  const shared = open.filter((task) => task.holder).length;
  const lines = [];
  if (shared) lines.push(`${counted(shared, "answer")} will come back from the team.`);
  if (open.length > shared) lines.push(`Press Enter for the ${open.length - shared} left.`);
  if (store.packet) {
    lines.push("Save the file, and send it to whoever gave you this page.");
    lines.push(button(["Save file to send back ", keycap("D")], () => store.download(), "primary"));
  } else {
    lines.push(`Grades, the gradebook and feedback are in ${state.folder}.`);
  }
  const title = open.length > shared ? "That was the last" : "Nothing is left to mark";
  const paragraphs = lines.map((line) => element("p", {}, line));
  return element("section", { className: "finished" }, element("h2", {}, title), paragraphs);
}

export async function studentsScreen({ store }, openStudent) {
  const students = await store.request("students");
  const search = element("input", {
    type: "search",
    placeholder: "Name, id or status",
    ariaLabel: "Find a student",
  });
  const found = element("div");
  const simple = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

  function draw() {
    const wanted = simple(search.value.trim());
    const matches = students.filter((s) =>
      simple(`${s.name} ${s.id} ${s.status}`).includes(wanted),
    );
    matches.sort((a, b) => (simple(b.id) === wanted) - (simple(a.id) === wanted));
    const rows = matches
      .slice(0, MOST_STUDENTS)
      .map((s) => [
        button(s.name || s.id, () => openStudent(s.id), "link"),
        s.id,
        s.status,
        s.total ?? "–",
      ]);
    const shown = matches.length > rows.length ? `The first ${rows.length} of ` : "";
    found.replaceChildren(
      table(["Student", "Id", "Status", "Total"], rows),
      element("p", { className: "soft" }, shown + counted(matches.length, "student")),
    );
  }

  search.oninput = draw;
  search.onkeydown = enterOpensFirst(found);
  draw();
  const advice = "Open a student to read all their answers, or to override a mark or the total.";
  return element(
    "section",
    {},
    element("h2", {}, "Students"),
    element("p", { className: "soft" }, advice),
    search,
    found,
  );
}

export async function teamScreen({ store }, redraw) {
  const team = await store.request("team");

  async function post(path, body) {
    try {
      tell((await store.request(path, {}, body)).lines.join("\n"));
    } catch (error) {
      tell(error.message);
    }
    await store.refresh();
    redraw();
  }

  const names = element("input", {
    placeholder: "Ana, Bo, Cy",
    required: true,
    ariaLabel: "Names",
  });
  const onsubmit = (event) => {
    event.preventDefault();
    post("share", { names: names.value.split(",") });
  };
  const onchange = async ({ target }) => {
    const read = async (file) => ({ name: file.name, text: await file.text() });
    post("merge", { files: await Promise.all(Array.from(target.files, read)) });
  };
  const packets = team.packets.map((packet) => [
    packet.marker,
    `${packet.returned} of ${packet.answers}`,
    element("a", { href: store.url("packet", { id: packet.id }) }, packet.file),
  ]);
  const markers = team.markers.map((marker) => [
    marker.name,
    marker.marked,
    `${Math.round(100 * marker.share)}%`,
    marker.shared ? `${signed(marker.offset)} on ${counted(marker.shared, "shared answer")}` : "–",
  ]);
  return element(
    "section",
    {},
    element("h2", {}, "Share the unmarked answers"),
    element(
      "p",
      { className: "soft" },
      "Each TA gets a packet: one page that works offline, with only their answers and no names.",
    ),
    element(
      "form",
      { className: "row", onsubmit },
      names,
      element("button", { className: "primary" }, "Make packets"),
    ),
    packets.length > 0 && table(["TA", "Marks merged", "Packet to send"], packets),
    element("h2", {}, "Merge what they send back"),
    element(
      "p",
      { className: "soft" },
      "Merge a file as often as you like. No mark is overwritten.",
    ),
    element("input", {
      type: "file",
      multiple: true,
      accept: ".json",
      ariaLabel: "Files to merge",
      onchange,
    }),
    markers.length > 0 && [
      element("h2", {}, "Who marks harder"),
      element(
        "p",
        { className: "soft" },
        "The last column compares TAs on the same answers, so it is the fair one. Below 0 is harder.",
      ),
      table(["Marker", "Marked", "Mean mark", "Points against the others"], markers),
    ],
  );
}
