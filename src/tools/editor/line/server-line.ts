import { Line, LINE_PATH, LINE_PROTOCOL, lineClosed } from '../../authoring/index.ts';
import { TOKEN_KEY, type Calls, type Notices, type ResultOf } from './calls.ts';

const RETRY_MS = 1000;

type Listener = (data: never) => void;

/** A page's end of the line. Each `on` returns what stops it. */
export interface ServerLine {
  /** Rejects with the server's error, or with `line-closed`. It waits for a line that is still opening. */
  call<Name extends keyof Calls>(name: Name, ...args: Parameters<Calls[Name]>): Promise<ResultOf<Name>>;
  on<Name extends keyof Notices>(name: Name, listener: (data: Notices[Name]) => void): () => void;
  /** Hears each time that the line opens or is lost. */
  onStatus(listener: (connected: boolean) => void): () => void;
}

/** Opens the line to the server that served this page, and opens it again whenever it is lost. */
export function connectServer(): ServerLine {
  const listeners = new Map<string, Set<Listener>>();
  let opening: Promise<Line | undefined>;
  let wasConnected: boolean | undefined;

  function on(name: string, listener: Listener): () => void {
    const set = listeners.get(name) ?? new Set();
    listeners.set(name, set.add(listener));
    return () => void set.delete(listener);
  }

  function emit(name: string, data: unknown): void {
    for (const listener of listeners.get(name) ?? []) listener(data as never);
  }

  function setConnected(connected: boolean): void {
    if (connected !== wasConnected) emit('status', (wasConnected = connected));
  }

  function open(): void {
    const token = localStorage.getItem(TOKEN_KEY) || 'none';
    const socket = new WebSocket(`ws://${location.host}${LINE_PATH}`, [LINE_PROTOCOL, token]);
    const line = new Line({ send: (frame) => socket.send(frame), onNotice: emit });
    socket.binaryType = 'arraybuffer';
    socket.addEventListener('message', ({ data }) =>
      line.receive(typeof data === 'string' ? data : new Uint8Array(data)),
    );
    opening = new Promise((resolve) => {
      socket.addEventListener('open', () => {
        resolve(line);
        setConnected(true);
      });
      socket.addEventListener('close', () => {
        resolve(undefined);
        line.close();
        setConnected(false);
        setTimeout(open, RETRY_MS);
      });
    });
  }

  open();
  return {
    async call(name, ...[args]) {
      const line = await opening;
      if (!line) throw lineClosed();
      return line.call(name, args) as never;
    },
    on,
    onStatus: (listener) => on('status', listener),
  };
}
