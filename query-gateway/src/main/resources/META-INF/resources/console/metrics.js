// Rates and percentiles, from two readings of /q/metrics.

import { metricsText } from "./api.js";

const SAMPLE = /^manto_(requests_total|request_seconds_bucket)\{(.*)\} (\S+)$/gm;
const LABEL = /(\w+)="([^"]*)"/g;

export async function read() {
  const samples = new Map();
  for (const [, name, labels, value] of (await metricsText()).matchAll(SAMPLE)) {
    const parsed = Object.fromEntries([...labels.matchAll(LABEL)].map(([, key, text]) => [key, text]));
    samples.set(name + labels, { name, ...parsed, value: Number(value) });
  }
  return { seconds: Date.now() / 1000, samples };
}

/** What happened between two readings. A count that fell belongs to a server that has started again. */
export function between(earlier, later) {
  const growth = [...later.samples].map(([key, sample]) => {
    const before = earlier.samples.get(key)?.value ?? 0;
    return { ...sample, value: sample.value < before ? sample.value : sample.value - before };
  });
  const rate = (wanted) =>
    total(growth.filter((each) => each.name === "requests_total" && wanted(each))) / (later.seconds - earlier.seconds);
  const buckets = (kind) =>
    [
      ...Map.groupBy(
        growth.filter((each) => each.le && each.kind === kind),
        (each) => each.le,
      ),
    ]
      .map(([le, samples]) => ({ bound: le === "+Inf" ? Infinity : le * 1e6, count: total(samples) }))
      .sort((a, b) => a.bound - b.bound);
  return {
    seconds: later.seconds,
    reads: rate((each) => each.outcome === "ok" && each.kind === "read"),
    writes: rate((each) => each.outcome === "ok" && each.kind === "write"),
    errors: rate((each) => each.outcome !== "ok"),
    read50: percentile(buckets("read"), 0.5),
    read99: percentile(buckets("read"), 0.99),
    write50: percentile(buckets("write"), 0.5),
    write99: percentile(buckets("write"), 0.99),
  };
}

const total = (samples) => samples.reduce((sum, sample) => sum + sample.value, 0);

/** In microseconds, interpolated within its bucket as Prometheus does. Null if there were no requests. */
function percentile(buckets, fraction) {
  const rank = fraction * (buckets.at(-1)?.count ?? 0);
  if (!rank) {
    return null;
  }
  const at = buckets.findIndex((bucket) => bucket.count >= rank);
  const [low, high] = [buckets[at - 1] ?? { bound: 0, count: 0 }, buckets[at]];
  return high.bound === Infinity
    ? low.bound
    : low.bound + ((high.bound - low.bound) * (rank - low.count)) / (high.count - low.count);
}
