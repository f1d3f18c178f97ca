import type { DevEnvironment } from 'vite';
import type { ProjectMaster } from '../../authoring/disk/index.ts';
import type { CookResult } from '../../cook/index.ts';
import type { Switchboard } from './switchboard.ts';

/** All that a service knows of the editor's server. */
export interface EditorServer extends Pick<Switchboard, 'answer' | 'tell'> {
  /** The project's real path. A path from a page goes through `pathInProject`. */
  readonly root: string;
  readonly master: ProjectMaster;
  /** The modules that pages import. */
  readonly environment: DevEnvironment;
  /** The latest cook, once it has ended. It rejects while the project's settings are unusable. */
  cooked(): Promise<CookResult>;
  /** A cook of the files as they are now, which the watcher may not have told of yet. */
  cookedAnew(): Promise<CookResult>;
  /** Hears each later cook. */
  onCooked(listener: (cooked: CookResult) => void): void;
}

/** Answers some of the page's calls. What it returns is called when the server closes. */
export type Service = (server: EditorServer) => void | (() => void);
