// The shape of /api/data, and how its figures read.

import { el } from "../dom.js";
import { money, plural } from "../format.js";

/**
 * @typedef {{ input_tokens: number, cache_read_tokens: number, cache_write_tokens: number }} PromptTokens
 * @typedef {PromptTokens & { output_tokens: number, responses: number, turns: number, cost_usd: number | null,
 *   cost_without_cache_usd: number | null, unpriced_responses: number }} Totals
 * @typedef {Totals & { session: string, project: string, folder: string, models: string[], first: string,
 *   last: string }} Conversation
 * @typedef {PromptTokens & { model?: string, hit_ratio: number, read_share: number, rating: string,
 *   saved_usd: number | null, unpriced_responses: number }} CacheUsage
 * @typedef {{ responses: number, opus_cost_usd: number, sonnet_model: string, sonnet_cost_usd: number,
 *   saving_usd: number }} Comparison
 * @typedef {{ name: string, calls: number, share: number, responses: number }} ToolUsage
 */
/**
 * @typedef {object} Data
 * @property {string} version
 * @property {string} [from]
 * @property {string} generated_at
 * @property {string} prices_date
 * @property {string} [prices_file]
 * @property {string[]} all_models
 * @property {string[]} unpriced_models
 * @property {Totals} totals
 * @property {(Totals & { model: string })[]} model_costs
 * @property {(Totals & { project: string, folder: string, conversations: number })[]} projects
 * @property {(Totals & { day: string, model: string })[]} daily_by_model
 * @property {Conversation[]} sessions_all
 * @property {{ total: CacheUsage, models: CacheUsage[], opus_on_sonnet: Comparison | null }} cache_stats
 * @property {(Conversation & { rule: string, detail: string })[]} anomalies
 * @property {(Totals & { category: string, response_share: number, token_share: number })[]} category_breakdown
 * @property {ToolUsage[]} mcp_breakdown
 * @property {ToolUsage[]} core_tool_breakdown
 * @property {string[]} [transcript_folders]
 * @property {number} skipped_lines
 * @property {string[]} [notices]
 */

const paletteSize = 8;

/** @param {Totals} t */
export const tokens = (t) => t.input_tokens + t.output_tokens + t.cache_read_tokens + t.cache_write_tokens;

/**
 * A sum of dollars, marked with + when it leaves out responses that have no price.
 * @param {number | null} usd
 * @param {number} unpriced
 */
export const partialCost = (usd, unpriced) => money(usd) + (usd !== null && unpriced > 0 ? "+" : "");

/** @param {Totals} t */
export const cost = (t) => partialCost(t.cost_usd, t.unpriced_responses);

/** @param {Totals} t */
export const work = (t) => `${plural(t.responses, "response")}, ${plural(t.turns, "turn")}`;

/** A project in the URL, where a value cannot be empty. @param {{ project: string, folder: string }} row */
export const folderKey = (row) => row.folder || row.project;

/** The colour of a series. The last one, grey, serves all that have none of their own. @param {number} index */
export const colourAt = (index) => (index < 0 ? paletteSize - 1 : Math.min(index, paletteSize - 1));

/**
 * A model keeps its colour under every filter, unless there are more models than colours.
 * @param {Data} data
 * @param {string} model
 */
export function modelColour(data, model) {
  const pool = data.all_models.length <= paletteSize ? data.all_models : data.model_costs.map((m) => m.model);
  return colourAt(pool.indexOf(model));
}

/**
 * A name after its colour.
 * @param {string} name
 * @param {number} colour
 */
export const keyed = (name, colour) => el("span", { class: "keyed", "data-colour": colour }, name);
