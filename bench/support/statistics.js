export function quantile(samples, fraction) {
  const sorted = samples.toSorted((a, b) => a - b);
  return sorted[Math.min(sorted.length - 1, Math.floor(fraction * sorted.length))];
}

export const median = (samples) => quantile(samples, 0.5);
export const mean = (samples) => samples.reduce((sum, sample) => sum + sample, 0) / samples.length;
export const rounded = (value) => Number(value.toPrecision(3));

/** Every unit here is better when lower, so a ratio above 1 means that Tickwright is ahead. */
export function row(name, unit, ours, peer, peerName, more = {}) {
  if (peer === undefined)
    return { name, unit, ours: rounded(ours), peer: null, peerName: null, ratio: null, ...more };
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

/** From each side's frame times. The peer's may be missing. */
export function frameRow(name, ours, peer, peerName) {
  return row(name, 'ms', median(ours), peer && median(peer), peerName, {
    oursMean: rounded(mean(ours)),
    oursP99: rounded(quantile(ours, 0.99)),
    ...(peer && { peerMean: rounded(mean(peer)), peerP99: rounded(quantile(peer, 0.99)) }),
  });
}

/** From each side's `measureFrames`. */
export function sizeRow(name, ours, peer, peerName) {
  return row(name, 'kB', ours.gzipBytes / 1000, peer && peer.gzipBytes / 1000, peerName);
}

export function describeTiming({
  name,
  unit,
  ours,
  peer,
  peerName,
  ratio,
  oursMean,
  oursP99,
  peerMean,
  peerP99,
}) {
  if (ratio === null) {
    const spread = oursMean ? `; mean ${oursMean}, 99th percentile ${oursP99}` : '';
    return `${name.padEnd(29)} ${ours} ${unit}${spread}`;
  }
  const spread = oursMean
    ? `; means ${oursMean} and ${peerMean}, 99th percentiles ${oursP99} and ${peerP99}`
    : '';
  return `${name.padEnd(20)} ${`${ratio}×`.padStart(7)}  ${ours} ${unit} against ${peer} for ${peerName}${spread}`;
}
