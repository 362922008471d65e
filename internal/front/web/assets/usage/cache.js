// How well prompt caching works, and what it saves.

import { el } from "../dom.js";
import { compact, money, percent, plural } from "../format.js";
import { badge, card, stats, table } from "../widgets.js";
import { keyed, modelColour } from "./data.js";
import { dayChart } from "./day-chart.js";
import { follow } from "./live.js";
import { bars, meter, ring } from "./shares.js";

/** @typedef {import("./data.js").Data} Data */
/** @typedef {import("./data.js").CacheUsage} CacheUsage */

/** @type {{ name: string, colour: number, field: keyof import("./data.js").PromptTokens }[]} */
const kinds = [
  { name: "Read from the cache", colour: 0, field: "cache_read_tokens" },
  { name: "Written to the cache", colour: 1, field: "cache_write_tokens" },
  { name: "Not cached", colour: 2, field: "input_tokens" },
];

/** @type {Record<string, "good" | "warn" | "bad">} */
const tones = { good: "good", middling: "warn", poor: "bad" };

const rating = (/** @type {CacheUsage} */ c) => c.rating && badge(c.rating, tones[c.rating]);

/** @type {import("../app.js").PageModule["render"]} */
export const render = (root, page) => follow(root, page, draw);

/** @type {import("./live.js").Draw} */
function draw(data) {
  const { total, opus_on_sonnet: comparison } = data.cache_stats;
  const parts = kinds.map((kind) => ({
    ...kind,
    value: total[kind.field],
    text: compact(total[kind.field]),
  }));
  const sources = card("Where prompt tokens came from", ring(parts, percent(total.read_share), "read"));
  const scope = total.unpriced_responses > 0 ? "on priced responses only" : "against no caching";
  const note =
    "The rating follows the read share, which counts writes as misses, and is poor if caching loses money. The hit ratio leaves writes out.";
  const saved = total.saved_usd;
  const balance =
    saved !== null && saved < 0
      ? { label: "Lost", value: money(-saved) }
      : { label: "Saved", value: money(saved) };
  return [
    stats([
      { label: "Read share", value: percent(total.read_share), note: rating(total) },
      { ...balance, note: scope },
      { label: "Hit ratio", value: percent(total.hit_ratio), note: "leaving out writes" },
      { label: "Read", value: compact(total.cache_read_tokens), note: "tokens" },
      { label: "Written", value: compact(total.cache_write_tokens), note: "tokens" },
    ]),
    card("Prompt tokens by day", byDay(data)),
    card({ title: "By model", note }, byModel(data)),
    el("div", { class: "columns" }, sources, comparison && opusOnSonnet(comparison)),
  ];
}

/** @param {Data} data */
function byDay(data) {
  /** @type {(rows: import("./data.js").PromptTokens[], chosen: typeof kinds) => number} */
  const sum = (rows, chosen) =>
    rows.flatMap((row) => chosen.map(({ field }) => row[field])).reduce((a, b) => a + b, 0);
  return dayChart(data, {
    label: "Prompt tokens by day and source",
    series: kinds,
    measure(rows, name) {
      const value = sum(
        rows,
        kinds.filter((kind) => kind.name === name),
      );
      return rows.length > 0 ? { value, text: compact(value) } : undefined;
    },
    total: (rows) => compact(sum(rows, kinds)),
    tick: compact,
  });
}

/** @param {Data} data */
function byModel(data) {
  return table(
    "Cache by model",
    [
      { title: "Model", cell: ({ model = "" }) => keyed(model, modelColour(data, model)) },
      {
        title: "Read share",
        cell: (c) => el("div", { class: "metered" }, meter(c.read_share), percent(c.read_share)),
      },
      { title: "Rating", cell: rating },
      { title: "Hit ratio", numeric: true, cell: (c) => percent(c.hit_ratio) },
      { title: "Read", numeric: true, cell: (c) => compact(c.cache_read_tokens) },
      { title: "Written", numeric: true, cell: (c) => compact(c.cache_write_tokens) },
      { title: "Not cached", numeric: true, cell: (c) => compact(c.input_tokens) },
      { title: "Saved", numeric: true, cell: (c) => money(c.saved_usd) },
    ],
    data.cache_stats.models,
  );
}

/** @param {import("./data.js").Comparison} c */
function opusOnSonnet(c) {
  const details = [plural(c.responses, "response")];
  const rows = [
    { key: "opus", name: "On Opus", value: c.opus_cost_usd, text: money(c.opus_cost_usd), details },
    { key: "sonnet", name: "On Sonnet", value: c.sonnet_cost_usd, text: money(c.sonnet_cost_usd), details },
  ];
  const note = `The tokens of ${plural(c.responses, "Opus response")}, priced as ${c.sonnet_model}. Its answers would differ.`;
  const difference = `${money(Math.abs(c.saving_usd))} ${c.saving_usd < 0 ? "more" : "less"}`;
  return card(
    { title: "Opus at Sonnet's prices", note },
    el("p", { class: "figure" }, difference),
    bars("comparison", rows),
  );
}
