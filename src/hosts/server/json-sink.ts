import { printable, type LogSink } from '../../core/log/index.ts';

/** Writes each record as one line of JSON, with its time, to standard error unless told otherwise. */
export function jsonSink(write: (line: string) => void = (line) => process.stderr.write(line)): LogSink {
  return {
    write({ level, scope, message, fields }) {
      const record = { time: new Date().toISOString(), level, scope: scope || undefined, message, ...fields };
      // JSON lets some control characters through, and their escapes are valid JSON.
      write(`${printable(JSON.stringify(record, spellErrors))}\n`);
    },
  };
}

function spellErrors(_key: string, value: unknown): unknown {
  if (!(value instanceof Error)) return value;
  const { message, code, stack, cause } = value as NodeJS.ErrnoException;
  return { message, code, stack: cause instanceof Error ? cause.stack : stack };
}
