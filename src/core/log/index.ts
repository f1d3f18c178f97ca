export { consoleSink } from './console-sink.ts';
export type { ConsoleLike } from './console-sink.ts';
export { createLog } from './log.ts';
export type { Log, LogFields, LogLevel, LogOptions, LogRecord, LogSink } from './log.ts';
export { memorySink } from './memory-sink.ts';
export type { MemorySink } from './memory-sink.ts';
export { printable } from './printable.ts';
