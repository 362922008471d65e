// What surrounds the content of every usage page: empty states, caveats and the source of the prices.

import { el } from "../dom.js";
import { plural } from "../format.js";
import { empty, notice } from "../widgets.js";

/**
 * @param {import("./data.js").Data} data
 * @param {import("./live.js").View} view
 * @param {import("./live.js").Draw} draw
 */
export function frame(data, view, draw) {
  const notices = (data.notices ?? []).map((text) => notice(text));
  const skipped =
    data.skipped_lines > 0 &&
    `Left out as malformed or too long: ${plural(data.skipped_lines, "line")} of the transcripts.`;
  if (data.totals.responses === 0) {
    return [
      ...notices,
      skipped && notice(skipped),
      data.all_models.length === 0 ? noUsage(data) : nothingChosen(view),
    ];
  }
  return [...notices, unpriced(data), ...draw(data, view), footnote(data, skipped)];
}

/** @param {import("./data.js").Data} data */
function noUsage({ transcript_folders: folders = [] }) {
  return empty(
    "No usage yet",
    "Have a conversation in Claude Code, and it appears here within seconds. ",
    folders.length > 0 && ["Transcripts are read from ", el("code", {}, folders.join(", ")), ". "],
    "If yours are in another folder, stop the dashboard and start it with that folder's path in ",
    el("code", {}, "CLAUDE_CONFIG_DIR"),
    ":",
    el("code", { class: "start-command" }, "CLAUDE_CONFIG_DIR=/path/to/transcripts stele-context dashboard"),
  );
}

/** @param {import("./live.js").View} view */
function nothingChosen({ href }) {
  const everything = el("a", { href: href({ range: "all", models: null }) }, "show everything");
  return empty(
    "Nothing matches these filters",
    "Choose a longer range or other models, or ",
    everything,
    ".",
  );
}

/** @param {import("./data.js").Data} data */
function unpriced({ unpriced_models: models, totals }) {
  if (models.length === 0) return null;
  return notice(
    `No price is known for ${models.join(", ")}, so costs leave out ${plural(totals.unpriced_responses, "response")}`,
    ". A + marks each sum that is short of them. You can add prices in ",
    el("code", {}, "~/.stele-context/prices.json"),
    ".",
  );
}

/** @type {(data: import("./data.js").Data, skipped: string | false) => HTMLElement} */
function footnote({ prices_date: date, prices_file: file }, skipped) {
  return el(
    "p",
    { class: "muted footnote" },
    `Costs are estimates at the API's list prices of ${date}`,
    file && `, with your changes from ${file}`,
    "; a subscription is billed differently. ",
    skipped,
  );
}
