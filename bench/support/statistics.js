export function quantile(samples, fraction) {
  const sorted = samples.toSorted((a, b) => a - b);
  return sorted[Math.min(sorted.length - 1, Math.floor(fraction * sorted.length))];
}

export const median = (samples) => quantile(samples, 0.5);
export const mean = (samples) => samples.reduce((sum, sample) => sum + sample, 0) / samples.length;
export const rounded = (value) => Number(value.toPrecision(3));

/** Every unit here is better when lower, so a ratio above 1 means that Tickwright is ahead. */
export function row(name, unit, ours, peer, peerName, more = {}) {
  return {
    name,
    unit,
    ours: rounded(ours),
    peer: rounded(peer),
    peerName,
    ratio: rounded(peer / ours),
    ...more,
  };
}
