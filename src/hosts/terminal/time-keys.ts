import type { OnlineGame } from '../../runtime/game/index.ts';

const SPEEDS = [0.125, 0.25, 0.5, 1, 2, 4, 8];
const SEEK_SECONDS = 10;

/** The keys that pause any game, change its speed and seek in its replay. A room keeps the server's time. */
export class TimeKeys {
  readonly #game: OnlineGame;
  /** What these keys last set. A view that sets a pause or a speed shows that for itself. */
  #paused = false;
  #speed = 1;

  constructor(game: OnlineGame) {
    this.#game = game;
  }

  /** Returns whether the key was one of them. */
  take(key: string): boolean {
    const game = this.#game;
    if (game.online) return false;
    if (key === 'F5') this.#paused = game.paused = !game.paused;
    else if (key === 'F6') this.#setSpeed(SPEEDS.findLast((speed) => speed < game.speed));
    else if (key === 'F7') this.#setSpeed(SPEEDS.find((speed) => speed > game.speed));
    else if (key === 'F8') {
      this.#paused = game.paused = true;
      game.step();
    } else if (game.playback && (key === 'F3' || key === 'F4')) {
      const { position, length } = game.playback;
      const ticks = Math.round(SEEK_SECONDS * game.project.tickRate) * (key === 'F3' ? -1 : 1);
      game.seek(Math.max(0, Math.min(length, position + ticks)));
    } else return false;
    return true;
  }

  /** What to tell the player, or nothing while time runs as usual. */
  get status(): string {
    const { paused, speed, playback, online, tick } = this.#game;
    if (online) return '';
    this.#paused &&= paused;
    const parts = [
      playback && `Replay ${playback.position}/${playback.length}`,
      playback?.divergence && `differs from tick ${playback.divergence.tick}`,
      speed !== 1 && speed === this.#speed && `×${speed}`,
      this.#paused && `Paused at tick ${tick}: F5 goes on`,
    ];
    return parts.filter(Boolean).join(' · ');
  }

  #setSpeed(speed = this.#game.speed): void {
    this.#speed = this.#game.speed = speed;
  }
}
