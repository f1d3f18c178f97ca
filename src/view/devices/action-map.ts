import { USES_ACTIONS } from '#mode';
import { fail, suggest } from '../../core/errors/index.ts';
import type { Vec2 } from '../../core/math/index.ts';
import {
  actionNamed,
  type Actions,
  type ActionSetting,
  type ActionSpec,
  type ActionValues,
  flattenSetting,
} from '../../sim/input/index.ts';
import type { ActionState } from './action-state.ts';
import type { BindingName, BindingOptions } from './bindings.ts';
import { type Control, kindOfControl } from './controls.ts';
import type { InputDevice } from './device.ts';
import type { Devices } from './devices.ts';
import { LocalPlayer } from './local-player.ts';
import type { Pad } from './pads.ts';
import { checkControls, checkSavedBindings, type SavedBindings } from './saved-bindings.ts';

/** Writes into `out` the world position that a player sees at CSS pixels from the canvas's top left. */
export type ToWorld = (x: number, y: number, player: number, out: Vec2) => void;

/** A binding that has a control already. */
export interface BindingConflict<Spec extends ActionSpec> {
  readonly player: number;
  readonly binding: BindingName<Spec>;
}

/** Turns devices into each local player's actions. Wherever `player` can be left out, it is 0. */
export class ActionMap<Spec extends ActionSpec = ActionSpec> {
  /** Stops following the devices. */
  readonly dispose: () => void;
  readonly #spec: Spec;
  readonly #devices: Devices;
  readonly #toWorld: ToWorld;
  readonly #players = new Map<number, LocalPlayer>();
  /** Those enabled for everyone, which a new player starts with. */
  readonly #contexts = new Set<string>();
  #listening: { found: (control: Control, device: InputDevice) => void; player: number } | undefined;

  constructor(actions: Actions<Spec>, devices: Devices, toWorld: ToWorld) {
    this.#spec = actions.spec;
    this.#devices = devices;
    this.#toWorld = toWorld;
    this.#player(0);
    this.dispose = devices.subscribe({
      capture: (device, control) => this.#capture(device, control),
      edge: (device, control, edge) => this.#route(device, (state) => state.hear(device, control, edge)),
      motion: (device, control, amount) =>
        this.#route(device, ({ bindings }) => {
          for (const binding of bindings) if (binding.controls.includes(control)) binding.moved += amount;
        }),
      type: (device, text) =>
        this.#route(device, (state) => {
          if (state.action.kind === 'text') state.text += text;
        }),
      claims: (control) =>
        !!this.#listening || [...this.#players.values()].some((local) => local.uses(control)),
    });
  }

  /** The host calls this once for each tick and local player. It uses up what it returns. */
  sample(player = 0): ActionValues {
    if (!USES_ACTIONS) return [];
    const devices = this.devicesOf(player);
    const values = this.#player(player).sample(devices, (pressedAt) => {
      const at = pressedAt ?? this.#devices.pointers.find((pointer) => devices.includes(pointer));
      const world = { x: 0, y: 0 };
      if (at) this.#toWorld(at.x, at.y, player, world);
      return [world.x, world.y];
    });
    // A camera on a canvas of no size gives NaN, and JSON has neither that nor −0.
    return values.map((value) =>
      typeof value === 'string' ? value : Number.isFinite(value) ? value + 0 : 0,
    );
  }

  /** Forgets the presses, motion and text that no tick has taken. The host calls it while paused. */
  dropQueued(): void {
    for (const local of this.#players.values()) for (const state of local.states.values()) state.dropQueued();
  }

  /**
   * Gives an action a value from the view, until `clear`. An axis or a pointer then ignores its devices, a
   * button counts this as one more control, and text is typed once.
   */
  set<Name extends keyof Spec & string>(
    name: Name,
    value: ActionSetting<Spec[Name]['kind']>,
    player = 0,
  ): void {
    this.#set(name, flattenSetting(name, actionNamed(this.#spec, name).kind, value), player);
  }

  /** Hands an action back to its devices. A button that the view held comes up without a release. */
  clear(name: keyof Spec & string, player = 0): void {
    this.#set(name, undefined, player);
  }

  /** Turns on a context's actions, for one player or else for all. Contexts start off. */
  enable(context: string, player?: number): void {
    this.#setContext(context, true, player);
  }

  disable(context: string, player?: number): void {
    this.#setContext(context, false, player);
  }

  isEnabled(context: string, player = 0): boolean {
    return this.#player(player).isEnabled(context);
  }

  /** Gives a player exactly these devices. Players who share a keyboard need their own `defaults` too. */
  assign(player: number, devices: readonly InputDevice[], defaults?: BindingOptions<Spec>): void {
    const local = this.#player(player);
    if (defaults) local.setDefaults(defaults);
    local.devices = [...devices];
    this.#releaseStrays();
  }

  /** Back to the start: player 0 has every device that nobody else has, and any other player has none. */
  unassign(player: number): void {
    this.#player(player).devices = undefined;
    this.#releaseStrays();
  }

  devicesOf(player = 0): readonly InputDevice[] {
    return (
      this.#player(player).devices ?? this.#devices.all.filter((device) => !player && this.#isFree(device))
    );
  }

  /** The pads that are assigned to nobody, and had a button pressed during this frame. */
  joiningPads(): Pad[] {
    return this.#devices.pads.filter((pad) => pad.anyPressed && this.#isFree(pad));
  }

  /** Everything that can be rebound, in the order declared. */
  bindingNames(): BindingName<Spec>[] {
    return [...this.#player(0).bindings.keys()] as BindingName<Spec>[];
  }

  bindings(name: BindingName<Spec>, player = 0): readonly Control[] {
    return this.#player(player).binding(name).controls;
  }

  bind(name: BindingName<Spec>, controls: readonly Control[], player = 0): void {
    const binding = this.#player(player).binding(name);
    if (USES_ACTIONS) binding.custom = checkControls(controls, `The binding "${name}"`);
    this.#releaseStrays();
  }

  /** Goes back to the defaults, for one binding or else for all. */
  resetBindings(name?: BindingName<Spec>, player = 0): void {
    const local = this.#player(player);
    for (const binding of name ? [local.binding(name)] : local.bindings.values()) binding.custom = undefined;
    this.#releaseStrays();
  }

  /**
   * Hands the player's next press to `found`, and to nothing else. Touches pass, so that a cancel button
   * on the screen works. Calling the result, or `listen` again, gives up.
   */
  listen(found: (control: Control, device: InputDevice) => void, player = 0): () => void {
    const listening = (this.#listening = { found, player });
    return () => {
      if (this.#listening === listening) this.#listening = undefined;
    };
  }

  /** What else `control` would do if it were bound to `name`. Different contexts don't conflict. */
  conflicts(name: BindingName<Spec>, control: Control, player = 0): BindingConflict<Spec>[] {
    const own = this.#player(player).binding(name);
    if (!USES_ACTIONS) return [];
    const devices = this.devicesOf(player).filter(({ kind }) => kind === kindOfControl(control));
    const found: BindingConflict<Spec>[] = [];
    for (const [other, local] of this.#players) {
      if (other !== player && !this.devicesOf(other).some((device) => devices.includes(device))) continue;
      for (const [otherName, binding] of local.bindings) {
        const apart = own.context && binding.context && own.context !== binding.context;
        if (binding === own || apart || !binding.controls.includes(control)) continue;
        found.push({ player: other, binding: otherName as BindingName<Spec> });
      }
    }
    return found;
  }

  exportBindings(): SavedBindings {
    const players: Record<string, Record<string, Control[]>> = {};
    for (const [player, local] of this.#players) {
      for (const [name, { custom }] of local.bindings)
        if (custom) (players[player] ??= {})[name] = [...custom];
    }
    return { version: 1, players };
  }

  /** Replaces every player's changes, or throws and changes nothing. Actions that have gone are skipped. */
  importBindings(saved: unknown): void {
    if (!USES_ACTIONS) return;
    checkSavedBindings(saved);
    for (const player of Object.keys(saved.players)) this.#player(Number(player));
    for (const [player, local] of this.#players) {
      const changed = new Map(Object.entries(saved.players[player] ?? {}));
      for (const [name, binding] of local.bindings) binding.custom = changed.get(name)?.slice();
    }
    this.#releaseStrays();
  }

  #player(player: number): LocalPlayer {
    let local = this.#players.get(player);
    if (!local) this.#players.set(player, (local = new LocalPlayer(this.#spec, this.#contexts)));
    return local;
  }

  #isFree(device: InputDevice): boolean {
    for (const local of this.#players.values()) if (local.devices?.includes(device)) return false;
    return true;
  }

  /** Visits the enabled actions of each player who has the device. */
  #route(device: InputDevice, visit: (state: ActionState) => void): void {
    for (const [player, local] of this.#players) {
      if (!this.devicesOf(player).includes(device)) continue;
      for (const state of local.states.values()) if (local.isEnabled(state.action.context)) visit(state);
    }
  }

  #capture(device: InputDevice, control: Control): boolean {
    const listening = this.#listening;
    if (!listening || device.kind === 'touch' || !this.devicesOf(listening.player).includes(device))
      return false;
    this.#listening = undefined;
    listening.found(control, device);
    return true;
  }

  #set(name: string, setting: ActionValues | undefined, player: number): void {
    const { context } = actionNamed(this.#spec, name);
    const local = this.#player(player);
    local.states.get(name)!.set(setting, local.isEnabled(context));
  }

  #setContext(context: string, enabled: boolean, player: number | undefined): void {
    const known = Object.values(this.#spec).flatMap((action) => action.context ?? []);
    if (!known.includes(context)) {
      fail(
        'unknown-context',
        `No action has the context "${context}".`,
        suggest(context, [...new Set(known)]),
      );
    }
    if (player !== undefined) return this.#player(player).setContext(context, enabled);
    this.#contexts[enabled ? 'add' : 'delete'](context);
    for (const local of this.#players.values()) local.setContext(context, enabled);
  }

  #releaseStrays(): void {
    for (const [player, local] of this.#players) local.releaseStrays(this.devicesOf(player));
  }
}

/** One tick's actions, by player. */
export function sampleAll(controls: ActionMap, players: readonly number[]): ActionValues[] {
  const values: ActionValues[] = [];
  for (const player of players) values[player] = controls.sample(player);
  return values;
}
