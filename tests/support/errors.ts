/** What `run` throws. */
export function thrownBy(run) {
  try {
    run();
  } catch (error) {
    return error;
  }
  throw new Error('Nothing was thrown');
}

export const codeOf = (run) => thrownBy(run).code;
