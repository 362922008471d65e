// Usage by kind of task, by MCP server and by tool.

import { el } from "../dom.js";
import { compact, count, percent, plural } from "../format.js";
import { card, empty, table } from "../widgets.js";
import { cost } from "./data.js";
import { follow } from "./live.js";
import { bars, meter } from "./shares.js";

/** @type {import("../app.js").PageModule["render"]} */
export const render = (root, page) => follow(root, page, draw);

/** @type {import("./live.js").Draw} */
function draw(data) {
  const note = "A response's task is inferred from the tools it calls and the words of the request.";
  return [
    card({ title: "Tasks", note }, tasks(data.category_breakdown)),
    el(
      "div",
      { class: "columns" },
      calls("MCP servers", "server", data.mcp_breakdown),
      calls("Core tools", "tool", data.core_tool_breakdown),
    ),
  ];
}

/** @param {import("./data.js").Data["category_breakdown"]} rows */
function tasks(rows) {
  const most = Math.max(...rows.map((row) => row.response_share));
  return table(
    "Tasks",
    [
      { title: "Task", cell: (row) => el("span", { class: "task" }, row.category.replace("_", " and ")) },
      {
        title: "Share of responses",
        cell: (row) =>
          el("div", { class: "metered" }, meter(row.response_share / most), percent(row.response_share)),
      },
      { title: "Responses", numeric: true, cell: (row) => count(row.responses) },
      {
        title: "Input and output",
        numeric: true,
        cell: (row) => compact(row.input_tokens + row.output_tokens),
      },
      { title: "Share of tokens", numeric: true, cell: (row) => percent(row.token_share) },
      { title: "Cost", numeric: true, cell: cost },
    ],
    rows,
  );
}

/** @type {(title: string, noun: string, tools: import("./data.js").ToolUsage[]) => HTMLElement} */
function calls(title, noun, tools) {
  if (tools.length === 0) return card(title, empty("No calls", "Choose a longer range or other models."));
  const rows = tools.map(({ name, calls, share, responses }) => ({
    key: name,
    name,
    value: calls,
    text: count(calls),
    details: [`${percent(share)} of calls`, `in ${plural(responses, "response")}`],
  }));
  const total = tools.reduce((sum, tool) => sum + tool.calls, 0);
  return card({ title, note: `${plural(total, "call")} to ${plural(tools.length, noun)}` }, bars(noun, rows));
}
