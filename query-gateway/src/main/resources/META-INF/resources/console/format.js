// Values and measurements as text.

const THREE_DIGITS = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });

/** A string is itself, and any other value is its JSON. */
export const valueText = (value) => (typeof value === "string" ? value : json(value));

export const count = (number) => Math.round(number).toLocaleString("en");

export const counted = (number, one, many = `${one}s`) => `${count(number)} ${number === 1 ? one : many}`;

export const rate = (number) => (number < 100 ? THREE_DIGITS.format(number) : count(number));

export const duration = (micros) => (micros ? scaled(micros, ["µs", "ms", "s"]) : "0 s");

export const size = (bytes) => scaled(bytes, ["B", "kB", "MB", "GB", "TB"]);

function scaled(amount, [unit, ...larger]) {
  return amount >= 999.5 && larger.length ? scaled(amount / 1000, larger) : `${THREE_DIGITS.format(amount)} ${unit}`;
}

function json(value) {
  if (Array.isArray(value)) {
    return `[${value.map(json).join(", ")}]`;
  }
  if (value === null || typeof value !== "object" || JSON.isRawJSON(value)) {
    return JSON.stringify(value);
  }
  return `{${Object.entries(value)
    .map(([key, each]) => `${json(key)}: ${json(each)}`)
    .join(", ")}}`;
}
