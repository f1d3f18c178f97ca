/** Resolves at Ctrl+C, or when the terminal or the system ends the process, so that a server can tidy up. */
export function interruption(): Promise<void> {
  return new Promise((resolve) => {
    for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.once(signal, () => resolve());
  });
}
