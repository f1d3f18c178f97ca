import { fail, suggest } from '../../core/errors/index.ts';
import type { Log } from '../../core/log/index.ts';
import type { BusOptions, Ducking } from './api.ts';
import { MixBus, type BusSurroundings } from './bus.ts';
import type { MixVoice } from './voice.ts';

const STANDARD: Record<string, BusOptions> = {
  music: { into: 'master', priority: 100 },
  effects: { into: 'master', pauses: true },
  ui: { into: 'master', priority: 10 },
};

/** The tree of buses, and who ducks whom. */
export class Buses {
  readonly #around: BusSurroundings;
  readonly #log: Log;
  readonly #all = new Map<string, MixBus>();

  constructor(around: BusSurroundings, log: Log) {
    this.#around = around;
    this.#log = log;
    this.#all.set('master', new MixBus('master', undefined, around));
    this.configure(STANDARD);
  }

  get names(): string[] {
    return [...this.#all.keys()];
  }

  configure(buses: Readonly<Record<string, BusOptions>>): void {
    for (const [name, options] of Object.entries(buses)) {
      if (!this.#all.has(name))
        this.#all.set(name, new MixBus(name, this.get(options.into ?? 'effects'), this.#around));
      this.get(name).configure(options);
    }
  }

  get(name: string): MixBus {
    return (
      this.#all.get(name) ?? fail('bus-unknown', `There is no bus "${name}".`, suggest(name, this.names))
    );
  }

  /** For a name in content or in the middle of play, which mustn't stop the game. */
  find(name: string): MixBus | undefined {
    const bus = this.#all.get(name);
    if (!bus)
      this.#log.warnOnce(`There is no bus "${name}". Add it to the buses that openAudio is given.`, {
        code: 'bus-unknown',
      });
    return bus;
  }

  /** Once a frame. */
  duck(heard: readonly MixVoice[]): void {
    for (const { plan, channel } of heard) {
      if (!channel) continue;
      this.#press(plan.duck);
      for (let bus: MixBus | undefined = plan.bus; bus; bus = bus.into) this.#press(bus.duck);
    }
    for (const bus of this.#all.values()) bus.settleDucking(this.#around.output.now);
  }

  #press(ducking: Ducking | undefined): void {
    for (const name in ducking) {
      const bus = this.find(name);
      if (bus) bus.duckedTo = Math.min(bus.duckedTo, this.#around.tame('duck', ducking[name], 1, name));
    }
  }
}
