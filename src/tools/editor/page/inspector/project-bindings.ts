import type { Json } from '../../../../core/schema/index.ts';
import { CONFIG_FILE } from '../../../../runtime/config/index.ts';
import type { AnyActions } from '../../../../sim/input/index.ts';
import { ActionMap, Devices, type Control } from '../../../../view/devices/index.ts';
import type { Batch, DataDocument } from '../../../authoring/index.ts';
import { isSame, type JsonObject } from './form/values.ts';

const PLACE = ['settings', 'bindings'];

/** The controls of a game's actions: as its code declares them, under those of its `tickwright.json`. */
export class ProjectBindings {
  readonly #file: DataDocument;
  readonly #declared: ActionMap;
  readonly #bound: ActionMap;

  /** Throws if the file's bindings are malformed. */
  constructor(actions: AnyActions, file: DataDocument) {
    this.#file = file;
    this.#declared = new ActionMap(actions, new Devices(), () => {});
    this.#bound = new ActionMap(actions, new Devices(), () => {});
    const saved = file.at(PLACE);
    if (saved !== undefined) this.#bound.importBindings(saved);
  }

  get names(): string[] {
    return this.#bound.bindingNames();
  }

  controlsOf(name: string): readonly Control[] {
    return this.#bound.bindings(name);
  }

  declaredOf(name: string): readonly Control[] {
    return this.#declared.bindings(name);
  }

  isChanged(name: string): boolean {
    return !isSame(this.controlsOf(name), this.declaredOf(name));
  }

  /** The other bindings that the control would work at the same time. */
  conflictsOf(name: string, control: Control): string[] {
    return this.#bound
      .conflicts(name, control)
      .flatMap(({ player, binding }) => (player === 0 ? binding : []));
  }

  /** Only what differs from the code is written, so that a new default there still counts for the rest. */
  binding(title: string, changes: Readonly<Record<string, readonly Control[]>>): Batch {
    const players = (this.#file.at([...PLACE, 'players']) ?? {}) as Record<string, JsonObject>;
    const own: Record<string, Json> = { ...players[0] };
    const set = (path: readonly string[], value?: Json): Batch['operations'][number] => ({
      op: 'setJson',
      file: CONFIG_FILE,
      path,
      ...(value !== undefined && { value }),
    });
    const each = Object.entries(changes).flatMap(([name, given]) => {
      const controls = [...new Set(given)];
      const isDeclared = isSame(controls, this.declaredOf(name));
      if (isDeclared && !Object.hasOwn(own, name)) return [];
      if (isDeclared) delete own[name];
      else own[name] = controls;
      return set([...PLACE, 'players', '0', name], own[name]);
    });
    const batch = { name: title, save: true };
    if (each.length === 0) return { ...batch, operations: [] };
    if (this.#file.at(PLACE) === undefined)
      return { ...batch, operations: [set(PLACE, { version: 1, players: { 0: own } })] };
    if (Object.keys(own).length > 0 || Object.keys(players).length > 1) return { ...batch, operations: each };
    const isAlone = Object.keys(this.#file.at(['settings']) as JsonObject).length === 1;
    return { ...batch, operations: [set(isAlone ? ['settings'] : PLACE)] };
  }
}
