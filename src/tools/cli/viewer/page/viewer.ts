import { messageOf } from '../../../../core/errors/index.ts';
import { mount, showStats, type MountedGame, type MountOptions } from '../../../../hosts/browser/index.ts';
import { STATUS_FILE, type Status } from '../exhibit.ts';
import { Panel } from './panel.ts';
import { fetchExhibit, projectOf } from './project.ts';
import type { Showing } from '../../../exhibit/index.ts';

const POLL_MS = 300;
const STOPPED = 'The viewer has stopped, so this page no longer follows the file.';

/** Shows the exhibit, and each new version of it with the same camera and choices. */
class Viewer {
  readonly #notice = document.body.appendChild(
    Object.assign(document.createElement('pre'), { role: 'alert' }),
  );
  #version: number | undefined;
  #showing: Showing | undefined;
  #game: MountedGame | undefined;
  #panel: Panel | undefined;
  #hideStats: (() => void) | undefined;
  /** Why this version can't be drawn. */
  #fault = '';

  get showsStats(): boolean {
    return this.#hideStats !== undefined;
  }

  set showsStats(showsStats: boolean) {
    this.#hideStats?.();
    this.#hideStats = showsStats ? showStats(this.#game!) : undefined;
  }

  async poll(): Promise<void> {
    const status = await fetch(STATUS_FILE).then(
      (response) => response.json() as Promise<Status>,
      () => undefined,
    );
    if (status && status.version !== this.#version) {
      this.#version = status.version;
      this.#fault = '';
      await this.#load().catch((error: unknown) => (this.#fault = messageOf(error)));
    }
    const notice = status ? (status.problem ?? this.#fault) : STOPPED;
    if (this.#notice.textContent !== notice) this.#notice.textContent = notice;
    if (status) setTimeout(() => void this.poll(), POLL_MS);
  }

  followPanel(): void {
    this.#panel?.follow();
    requestAnimationFrame(() => this.followPanel());
  }

  async #load(): Promise<void> {
    const exhibit = await fetchExhibit();
    const showing = (this.#showing ??= { choices: exhibit.choices });
    const { showsStats } = this;
    const backend = (new URLSearchParams(location.search).get('backend') ??
      undefined) as MountOptions['backend'];
    document.title = exhibit.title;
    this.#game?.dispose();
    this.#game = mount(document.querySelector('main')!, projectOf(exhibit, showing), {
      backend,
      onError: (error) => (this.#fault = messageOf(error)),
    });
    this.showsStats = showsStats;
    await this.#game.ready;
    this.#game.canvas.style.outline = 'none';
    this.#game.canvas.focus();
    this.#panel?.element.remove();
    this.#panel = new Panel(exhibit, showing, this);
    document.body.append(this.#panel.element);
  }
}

export function runViewer(): Promise<void> {
  const viewer = new Viewer();
  viewer.followPanel();
  return viewer.poll();
}
