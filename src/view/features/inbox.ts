import { DEVELOPMENT, USES_ONLINE } from '#mode';
import type { EventKind } from '../../core/ecs/index.ts';
import type { Fields, Inits } from '../../core/schema/index.ts';
import type { Command, Outcome } from '../../sim/input/index.ts';
import type { GameWorld } from '../../sim/schedule/index.ts';
import type { Content, EventListener } from '../../sim/simulation/index.ts';
import type { Host, SendOptions } from './frame.ts';
import type { OnlineHost } from './online.ts';
import { readOnly } from './read-only.ts';

/** What the view needs of a running game. */
export interface GameLink extends Host, OnlineHost {
  readonly world: GameWorld;
  readonly simulation: { readonly content: Content };
  readonly playback?: object;
  paused: boolean;
  speed: number;
  setPresent(player: number, present: boolean): void;
  send<F extends Fields, Reason extends string>(
    command: Command<F, Reason>,
    args: Inits<F> | undefined,
    player: number,
    reply: (outcome: Outcome<Reason>) => void,
  ): void;
  subscribe<F extends Fields>(event: EventKind<F>, listener: EventListener<F>): () => void;
  subscribe<Value>(select: (world: GameWorld) => Value, listener: (value: Value) => void): () => void;
}

/** What a view hears from its game. Events, changes and replies wait here until the view's next frame. */
export class Inbox {
  /** The simulated world, which in development refuses to be changed. */
  readonly world: GameLink['world'];
  /** While a listener to the game runs: the tick that it is being told of. */
  heardAt: number | undefined;
  readonly waiting: (() => void)[] = [];
  readonly #game: GameLink;
  readonly #subscriptions = new Set<() => void>();

  constructor(game: GameLink) {
    this.#game = game;
    this.world = DEVELOPMENT ? readOnly(game.world) : game.world;
  }

  send<F extends Fields, Reason extends string>(
    command: Command<F, Reason>,
    args?: Inits<F>,
    { player = 0, reply }: SendOptions<Reason> = {},
  ): void {
    const answer = (outcome: Outcome<Reason>): unknown => reply && this.waiting.push(() => reply(outcome));
    // A view's buttons are still there in a replay, and pressing one is no fault of the view's.
    if (this.#game.playback) answer({ ok: false, reason: 'replay-playing', message: 'This is a replay.' });
    else this.#game.send(command, args, player, answer);
  }

  /** With `cancelled`, it hears the events that were predicted and then didn't happen. */
  subscribe(
    source: EventKind | ((game: GameLink['world']) => unknown),
    listener: (...args: never[]) => void,
    cancelled?: boolean,
  ): () => void {
    const game = this.#game;
    const hear = (...args: unknown[]): void => {
      const { tick } = game;
      this.waiting.push(() => {
        this.heardAt = tick;
        if (this.#subscriptions.has(stop)) listener(...(args as never[]));
        this.heardAt = undefined;
      });
    };
    const unsubscribe =
      typeof source === 'function'
        ? game.subscribe(() => source(this.world), hear)
        : USES_ONLINE && cancelled
          ? game.onCancelled!(source, hear)
          : game.subscribe(source, hear);
    const stop = (): void => {
      this.#subscriptions.delete(stop);
      unsubscribe();
    };
    this.#subscriptions.add(stop);
    return stop;
  }

  /** Runs the listeners that wait, each as a transaction of `own`. If one throws, the rest wait on. */
  drain(own?: { transact(run: () => void): void }): void {
    const { waiting } = this;
    if (waiting.length === 0) return;
    let done = 0;
    try {
      while (done < waiting.length) {
        const listener = waiting[done++]!;
        if (own) own.transact(listener);
        else listener();
      }
    } finally {
      this.heardAt = undefined;
      waiting.splice(0, done);
    }
  }

  close(): void {
    for (const stop of this.#subscriptions) stop();
  }
}
