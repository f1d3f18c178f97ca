/** What `work` gives, or what `late` gives or throws if that takes longer. The work itself goes on. */
export async function within<Result, Late>(
  ms: number,
  work: Result,
  late: () => Late,
): Promise<Awaited<Result> | Late> {
  let timer: NodeJS.Timeout | undefined;
  try {
    return await Promise.race([work, new Promise((resolve) => (timer = setTimeout(resolve, ms))).then(late)]);
  } finally {
    clearTimeout(timer);
  }
}
