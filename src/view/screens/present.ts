import type { ActionValues, AnyActions } from '../../sim/input/index.ts';
import { ActionMap, sampleAll } from '../devices/index.ts';
import { Presenter, type PresenterOptions } from './presenter.ts';

/** A game's way out to its local players, and their way in. */
export interface Presentation {
  readonly presenter: Presenter;
  readonly controls: ActionMap;
  /** One tick's actions, by player. */
  sample(players: readonly number[]): (ActionValues | undefined)[];
}

/** Makes a view and an action map, each of which needs the other: a pointer is read through the cameras. */
export function present(actions: AnyActions, options: Omit<PresenterOptions, 'controls'>): Presentation {
  const controls = new ActionMap(actions, options.devices, (...point) => presenter.toWorld(...point));
  const presenter: Presenter = new Presenter({ ...options, controls });
  return { presenter, controls, sample: (players) => sampleAll(controls, players) };
}
