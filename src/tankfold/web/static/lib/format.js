// Numbers are written the English way everywhere, since that is how the fields read them.
const formats = {}; // making one takes far longer than using it

export function number(value, most = 0, least = 0) {
  const format = (formats[`${most} ${least}`] ??= new Intl.NumberFormat("en-US", { maximumFractionDigits: most, minimumFractionDigits: least }));
  return format.format(Number(value.toFixed(most)) || 0).replace("-", "−");
}

/** Chips or money, exactly: 1,500 or 0.50. */
export const chips = (value) => (Number.isInteger(value) ? number(value) : number(value, 4, 2));

/** An estimate, with the decimals that suit a number of this size. */
export function amount(value, size = value) {
  const decimals = Math.abs(size) >= 100 ? 0 : Math.abs(size) >= 10 ? 1 : Math.abs(size) >= 0.1 || !size ? 2 : 3;
  return number(value, decimals, decimals);
}

export const signed = (text) => (text.startsWith("−") || !/[1-9]/.test(text) ? text : `+${text}`);
export const percent = (share, decimals = 0) => `${number(100 * share, decimals, decimals)}%`;
export const counted = (count, one, many = `${one}s`) => `${number(count)} ${count === 1 ? one : many}`;
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);
export const sentence = (text) => capital(text) + (/[.?!]$/.test(text) ? "" : ".");
export const duration = (seconds) =>
  seconds < 60 ? `${number(seconds, seconds < 10 ? 1 : 0)} s` : `${Math.floor(seconds / 60)} min ${Math.floor(seconds % 60)} s`;
