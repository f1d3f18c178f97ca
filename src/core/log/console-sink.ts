import type { LogLevel, LogRecord, LogSink } from './log.ts';
import { printable } from './printable.ts';

export type ConsoleLike = Record<LogLevel, (format: string, text: string) => void>;

/** Writes `[scope] message key=value`. Further lines are indented, so none can pass for a new record. */
export function consoleSink(target: ConsoleLike): LogSink {
  return {
    write(record) {
      // As the first argument, a "%c" or "%d" in the text would be obeyed.
      target[record.level]('%s', format(record));
    },
  };
}

function format({ scope, message, fields }: LogRecord): string {
  let text = scope === '' ? message : `[${scope}] ${message}`;
  let stacks = '';
  for (const [key, value] of Object.entries(fields)) {
    text += ` ${key}=${describe(value)}`;
    if (value instanceof Error && value.stack) stacks += `\n${value.stack}`;
  }
  return (text + stacks).split('\n').map(printable).join('\n  ');
}

function describe(value: unknown): string {
  if (typeof value !== 'object' && typeof value !== 'string') return String(value);
  try {
    return JSON.stringify(value instanceof Error ? String(value) : value);
  } catch {
    // A cycle, a bigint or a getter that throws must not turn a log line into a crash.
    return '(unprintable)';
  }
}
