import { statSync } from 'node:fs';
import type { Project } from '../../runtime/game/index.ts';
import { compileProject } from '../build/index.ts';
import type { CookResult } from '../cook/index.ts';

const SCRIPT = /\.[cm]?[jt]sx?$/;

/** A game loaded into this process. Node never frees a module, so it is loaded again only when it must be. */
export class CurrentProject {
  readonly #needs: 'schemas' | 'play';
  #version: string | undefined;
  #loading: Promise<Project> | undefined;

  /** For `schemas` alone, the data of its assets may be out of date. */
  constructor(needs: 'schemas' | 'play') {
    this.#needs = needs;
  }

  /** Rejects if the code is broken. A broken asset is only left out. */
  async after(cooked: CookResult): Promise<Project> {
    const { fingerprint, manifest, inputs, paths, config } = cooked;
    const stamps = inputs
      .filter((file) => SCRIPT.test(file))
      .map((file) => statSync(file, { throwIfNoEntry: false })?.mtimeMs);
    const content = this.#needs === 'play' ? [fingerprint, manifest, config] : [...paths.keys()];
    const version = JSON.stringify([stamps, content]);
    if (version !== this.#version) {
      this.#version = version;
      this.#loading = compileProject({ ...cooked, problems: [] }).then((load) => load());
      // What is mended may be a file that no trace reached.
      this.#loading.catch(() => version === this.#version && (this.#version = undefined));
    }
    const project = await this.#loading!;
    return project.fingerprint === fingerprint && this.#needs === 'play' ? project : { ...project, manifest };
  }
}
