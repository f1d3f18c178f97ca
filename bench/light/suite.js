import { describeTiming } from '../support/statistics.js';

/** Each module has `rows(options)`, and may have `describe(result)` for rows that aren't timings. */
const PARTS = ['./rays.js', './screen.js', './passes.js', './traced.js', './truth.js'];

const describers = new WeakMap();

export async function* rows(options) {
  for (const path of PARTS) {
    const { rows: rowsOfPart, describe: describer = describeTiming } = await import(path);
    for await (const result of rowsOfPart(options)) {
      describers.set(result, describer);
      yield result;
    }
  }
}

export const describe = (result) => describers.get(result)(result);
