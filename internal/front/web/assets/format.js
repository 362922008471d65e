// Numbers and times as people read them.

const whole = new Intl.NumberFormat("en-US");
const short = new Intl.NumberFormat("en-US", { notation: "compact", maximumFractionDigits: 1 });
const dollars = new Intl.NumberFormat("en-US", { style: "currency", currency: "USD" });
const share = new Intl.NumberFormat("en-US", { style: "percent", maximumFractionDigits: 1 });
const monthDay = new Intl.DateTimeFormat("en-US", { month: "short", day: "numeric" });
const fullDate = new Intl.DateTimeFormat("en-US", { dateStyle: "medium" });
const clock = new Intl.DateTimeFormat("en-US", { timeStyle: "short", hourCycle: "h23" });

/** 12,345 @param {number} n */
export const count = (n) => whole.format(n);

/** 12.3K @param {number} n */
export const compact = (n) => short.format(n);

/** 12.3% @param {number} ratio from 0 to 1 */
export const percent = (ratio) => share.format(ratio);

/** 1 file, 2 files @param {number} n @param {string} one @param {string} [many] */
export const plural = (n, one, many = `${one}s`) => `${count(n)} ${n === 1 ? one : many}`;

/** $1.23 @param {number | null} usd null when there is no price, which is not the same as free */
export function money(usd) {
  if (usd === null) return "no price";
  if (usd > 0 && usd < 0.01) return "<$0.01";
  return dollars.format(usd > -0.005 ? Math.abs(usd) : usd);
}

/** 1.2 MB @param {number} n */
export function bytes(n) {
  const units = ["B", "kB", "MB", "GB", "TB"];
  const power = Math.min(Math.floor(Math.log10(Math.max(n, 1)) / 3), units.length - 1);
  return `${Number((n / 1000 ** power).toFixed(1))} ${units[power]}`;
}

/** 2 h 5 min @param {number} milliseconds */
export function duration(milliseconds) {
  if (milliseconds < 60_000) return `${Math.floor(milliseconds / 1000)} s`;
  const minutes = Math.floor(milliseconds / 60_000);
  const hours = Math.floor(minutes / 60);
  if (hours === 0) return `${minutes} min`;
  return hours < 24 ? `${hours} h ${minutes % 60} min` : `${Math.floor(hours / 24)} d ${hours % 24} h`;
}

/** Mar 4, or Mar 4, 2025 if that is another year @param {Date} time */
const dateOf = (time) => (time.getFullYear() === new Date().getFullYear() ? monthDay : fullDate).format(time);

/** Mar 4 @param {string} date a day with no zone, as 2026-03-04 */
export const day = (date) => dateOf(new Date(`${date}T12:00`));

/** Mar 4, 09:30, in local time @param {string | number | Date} time */
export const dateTime = (time) => `${dateOf(new Date(time))}, ${clock.format(new Date(time))}`;
