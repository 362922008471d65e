// The range and model filters that every usage page shares.

import { el } from "../dom.js";
import { segmented } from "../widgets.js";
import { keyed, modelColour } from "./data.js";

const ranges = { today: "Today", "7d": "7 days", "30d": "30 days", "90d": "90 days", all: "All" };

/** @param {import("./live.js").View} view */
export function rangeFilter({ params, change }) {
  return segmented("Range", ranges, params.get("range")?.toLowerCase() || "7d", (range) => change({ range }));
}

/**
 * @param {import("./data.js").Data} data
 * @param {import("./live.js").View} view
 */
export function modelFilter(data, { params, change }) {
  const chosen = (params.get("models") ?? "")
    .split(",")
    .map((model) => model.trim())
    .filter(Boolean);
  // A model that only the URL names gets a button too, so that it can be switched off.
  const models = [...new Set([...data.all_models, ...chosen])];
  if (models.length === 0) return null;

  /** @type {(id: string, label: import("../dom.js").Child, pressed: boolean, next: string[]) => HTMLElement} */
  const chip = (id, label, pressed, next) =>
    el(
      "button",
      {
        id,
        type: "button",
        "aria-pressed": String(pressed),
        onclick: () => change({ models: next.join(",") }),
      },
      label,
    );
  const chips = models.map((model) => {
    const pressed = chosen.includes(model);
    const next = pressed ? chosen.filter((other) => other !== model) : [...chosen, model];
    return chip(`model-${encodeURIComponent(model)}`, keyed(model, modelColour(data, model)), pressed, next);
  });
  const all = chip("all-models", "All models", chosen.length === 0, []);
  return el("div", { class: "chips", role: "group", "aria-label": "Models" }, all, chips);
}
