import { fail, suggest } from '../errors/index.ts';

/** How much a record matters, from least to most. */
export type LogLevel = 'debug' | 'info' | 'warn' | 'error';
export type LogFields = Readonly<Record<string, unknown>>;

/** One message, as a sink gets it. It has no time: a sink that wants one reads its host's clock. */
export interface LogRecord {
  readonly level: LogLevel;
  /** The names given to `child`, joined by dots. Empty at the root. */
  readonly scope: string;
  readonly message: string;
  readonly fields: LogFields;
}

/** Where a log's records go. */
export interface LogSink {
  write(record: LogRecord): void;
}

/** For `createLog`. */
export interface LogOptions {
  /** The least level that is written. The default is 'info'. */
  readonly level?: LogLevel | 'silent';
  readonly sink: LogSink;
}

type Write = (message: string, fields?: LogFields) => void;

/** Takes messages with fields, at four levels. */
export interface Log {
  readonly debug: Write;
  readonly info: Write;
  readonly warn: Write;
  readonly error: Write;
  /** Warns the first time this scope gives this message. Put what varies in the fields. */
  readonly warnOnce: Write;
  /** Lets a caller skip building a message that would be dropped. */
  readonly enabled: (level: LogLevel) => boolean;
  /** A log to the same sink, whose records all carry this scope and these fields. */
  readonly child: (scope: string, fields?: LogFields) => Log;
}

const LEVELS = ['debug', 'info', 'warn', 'error', 'silent'];
/** Bounds the memory taken by warnings that differ every time. The oldest is forgotten first. */
const REMEMBERED_WARNINGS = 1024;

/** A log that gives `sink` each record of at least `level`. */
export function createLog({ level = 'info', sink }: LogOptions): Log {
  const threshold = LEVELS.indexOf(level);
  if (threshold < 0) fail('log-level-unknown', `There is no log level "${level}".`, suggest(level, LEVELS));
  const enabled = (wanted: LogLevel): boolean => LEVELS.indexOf(wanted) >= threshold;
  const warned = new Set<string>();

  function isFirstWarning(key: string): boolean {
    if (warned.has(key)) return false;
    if (warned.size === REMEMBERED_WARNINGS) warned.delete(warned.values().next().value!);
    warned.add(key);
    return true;
  }

  function scoped(scope: string, inherited: LogFields): Log {
    const writer =
      (at: LogLevel): Write =>
      (message, fields) => {
        if (enabled(at)) sink.write({ level: at, scope, message, fields: { ...inherited, ...fields } });
      };
    const warn = writer('warn');
    return {
      debug: writer('debug'),
      info: writer('info'),
      warn,
      error: writer('error'),
      warnOnce(message, fields) {
        if (enabled('warn') && isFirstWarning(`${scope}\n${message}`)) warn(message, fields);
      },
      enabled,
      child: (name, fields) => scoped(scope === '' ? name : `${scope}.${name}`, { ...inherited, ...fields }),
    };
  }

  return scoped('', {});
}
