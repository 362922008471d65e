// Requests to the dashboard's own server.

/**
 * Fetches JSON. A failure throws an Error whose message is meant for the person: the shell shows one that
 * escapes `render`, and `errorNotice` shows any other.
 * @param {string} path
 * @param {Record<string, string | number | null | undefined>} [query] empty values are left out
 * @param {AbortSignal} [signal]
 * @returns {Promise<any>}
 */
export async function getJSON(path, query = {}, signal) {
  const url = new URL(path, location.href);
  for (const [key, value] of Object.entries(query)) {
    if (value || value === 0) url.searchParams.set(key, String(value));
  }
  const response = await fetch(url, { signal }).catch((cause) => {
    signal?.throwIfAborted();
    throw new Error("The dashboard does not answer. Start it again with: stele-context dashboard", { cause });
  });
  if (response.ok) return response.json();
  const isJSON = response.headers.get("Content-Type")?.startsWith("application/json");
  const message = isJSON ? (await response.json()).error : await response.text();
  throw new Error(message || `${path} answered with status ${response.status}.`);
}
