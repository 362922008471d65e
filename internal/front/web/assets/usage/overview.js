// Tokens and cost by day, model and project.

import { el } from "../dom.js";
import { compact, count, money, percent, plural } from "../format.js";
import { card, segmented, stats, table } from "../widgets.js";
import { cost, folderKey, keyed, modelColour, partialCost, tokens, work } from "./data.js";
import { dayChart } from "./day-chart.js";
import { follow } from "./live.js";
import { bars, ring } from "./shares.js";

/** @typedef {import("./data.js").Data} Data */
/** @typedef {import("./data.js").Totals} Totals */
/**
 * @typedef {object} Metric
 * @property {string} title
 * @property {(t: Totals) => number | null} value
 * @property {(sum: number | null, unpriced: number) => string} text
 * @property {(value: number) => string} tick
 */

const topProjects = 10;
const dollarTick = new Intl.NumberFormat("en-US", {
  style: "currency",
  currency: "USD",
  notation: "compact",
  maximumSignificantDigits: 3,
});

/** @type {Record<"cost" | "tokens", Metric>} */
const metrics = {
  cost: { title: "Cost", value: (t) => t.cost_usd, text: partialCost, tick: dollarTick.format },
  tokens: { title: "Tokens", value: tokens, text: (sum) => compact(sum ?? 0), tick: compact },
};

/** @type {import("../app.js").PageModule["render"]} */
export const render = (root, page) => follow(root, page, draw);

/** @type {import("./live.js").Draw} */
function draw(data, view) {
  const asked = view.params.get("metric") ?? (data.totals.cost_usd === null ? "tokens" : "cost");
  const chosen = asked === "tokens" ? "tokens" : "cost";
  const metric = metrics[chosen];
  const action = segmented("Metric", { cost: "Cost", tokens: "Tokens" }, chosen, (m) =>
    view.change({ metric: m }),
  );
  return [
    headline(data),
    card({ title: `${metric.title} by day`, action }, byDay(data, metric)),
    el("div", { class: "columns" }, byModel(data, metric), byProject(data, metric, view)),
    card("Models in detail", modelTable(data)),
  ];
}

/**
 * The sum of rows, which is null if none of them has a value.
 * @param {Metric} metric
 * @param {Totals[]} rows
 */
function measure(metric, rows) {
  const known = rows.map(metric.value).filter((value) => value !== null);
  const value = known.length > 0 ? known.reduce((a, b) => a + b) : null;
  const unpriced = rows.reduce((sum, row) => sum + row.unpriced_responses, 0);
  return { value, text: metric.text(value, unpriced) };
}

/** @param {Data} data */
function headline({ totals: t, sessions_all: conversations, projects, cache_stats: { total: cache } }) {
  const withoutCache = t.cost_usd !== null && `${money(t.cost_without_cache_usd)} for input and output`;
  return stats([
    { label: "Cost", value: cost(t), note: withoutCache },
    {
      label: "Tokens",
      value: compact(tokens(t)),
      note: `${compact(t.input_tokens)} input, ${compact(t.output_tokens)} output`,
    },
    {
      label: "Conversations",
      value: count(conversations.length),
      note: `in ${plural(projects.length, "project")}`,
    },
    { label: "Responses", value: count(t.responses), note: plural(t.turns, "turn") },
    {
      label: "Read from the cache",
      value: percent(cache.read_share),
      note: "of all prompt tokens",
    },
  ]);
}

/** @type {(data: Data, metric: Metric) => HTMLElement} */
function byDay(data, metric) {
  return dayChart(data, {
    label: `${metric.title} by day and model`,
    series: data.model_costs.map(({ model }) => ({ name: model, colour: modelColour(data, model) })),
    measure(rows, model) {
      const own = rows.filter((row) => row.model === model);
      const { value, text } = measure(metric, own);
      return own.length > 0 ? { value: value ?? 0, text } : undefined;
    },
    total: (rows) => measure(metric, rows).text,
    tick: metric.tick,
  });
}

/** @type {(data: Data, metric: Metric) => HTMLElement} */
function byModel(data, metric) {
  const parts = data.model_costs
    .map((row) => ({ name: row.model, colour: modelColour(data, row.model), ...measure(metric, [row]) }))
    .sort((a, b) => (b.value ?? 0) - (a.value ?? 0));
  const figure = measure(metric, [data.totals]).text;
  return card(`${metric.title} by model`, ring(parts, figure, plural(parts.length, "model")));
}

/** @type {(data: Data, metric: Metric, view: import("./live.js").View) => HTMLElement} */
function byProject({ projects }, metric, view) {
  const rows = projects
    .map((row) => ({
      key: row.folder,
      name: row.project,
      value: metric.value(row) ?? 0,
      text: measure(metric, [row]).text,
      details: [
        row.folder,
        `${cost(row)}, ${count(tokens(row))} tokens`,
        `${plural(row.conversations, "conversation")}, ${work(row)}`,
      ],
      href: view.href({ tab: "conversations", folder: folderKey(row) }),
    }))
    .sort((a, b) => b.value - a.value);
  const note = rows.length > topProjects && `The top ${topProjects} of ${count(rows.length)}`;
  return card({ title: `${metric.title} by project`, note }, bars("project", rows.slice(0, topProjects)));
}

/** @param {Data} data */
function modelTable(data) {
  return table(
    "Models",
    [
      { title: "Model", cell: (m) => keyed(m.model, modelColour(data, m.model)) },
      { title: "Turns", numeric: true, cell: (m) => count(m.turns) },
      { title: "Input", numeric: true, cell: (m) => compact(m.input_tokens) },
      { title: "Output", numeric: true, cell: (m) => compact(m.output_tokens) },
      { title: "Cache read", numeric: true, cell: (m) => compact(m.cache_read_tokens) },
      { title: "Cache write", numeric: true, cell: (m) => compact(m.cache_write_tokens) },
      {
        title: "Input and output cost",
        numeric: true,
        cell: (m) => partialCost(m.cost_without_cache_usd, m.unpriced_responses),
      },
      { title: "Cost", numeric: true, cell: cost },
    ],
    data.model_costs,
  );
}
