/** Gives a function that does the work for a key only once, so that rows share builds and measurements. */
export function memo() {
  const done = new Map();
  return (key, work) => (done.has(key) ? done : done.set(key, work())).get(key);
}
