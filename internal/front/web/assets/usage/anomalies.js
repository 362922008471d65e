// The conversations that stand out, by the rule that each meets.

import { el } from "../dom.js";
import { count, dateTime } from "../format.js";
import { badge, card, empty, table } from "../widgets.js";
import { cost } from "./data.js";
import { identity } from "./identity.js";
import { follow } from "./live.js";

/** @type {Record<string, { title: string, note: string }>} */
const rules = {
  SES001: { title: "Costly", note: "See whether a cheaper model could do part of this work." },
  SES002: {
    title: "Long",
    note: "Every turn sends the history again. Start a new conversation for a new task.",
  },
  SES003: { title: "Heavy in tokens", note: "Compact the conversation, or read less into it." },
  SES004: {
    title: "Long and idle",
    note: "Its cache has expired, so resuming it pays for the whole history again.",
  },
};

/** @type {import("../app.js").PageModule["render"]} */
export const render = (root, page) => follow(root, page, draw);

/** @type {import("./live.js").Draw} */
function draw(data) {
  if (data.anomalies.length === 0) {
    const advice =
      "No conversation here is unusually costly, long or heavy. A longer range also finds idle ones.";
    return [empty("Nothing stands out", advice)];
  }
  return [...new Set(data.anomalies.map(({ rule }) => rule))].map((rule) => {
    const rows = data.anomalies.filter((anomaly) => anomaly.rule === rule);
    const list = table(
      rule,
      [
        ...identity(data),
        { title: "Why", cell: (a) => el("span", { class: "why" }, a.detail) },
        { title: "Last active", numeric: true, cell: (a) => dateTime(a.last) },
        { title: "Turns", numeric: true, cell: (a) => count(a.turns) },
        { title: "Cost", numeric: true, cell: cost },
      ],
      rows,
    );
    return card({ title: rule, ...rules[rule], action: badge(rule, "warn") }, list);
  });
}
