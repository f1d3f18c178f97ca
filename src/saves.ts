// `tickwright/saves`: slots, autosave and settings, over the storage that suits where the game runs.

import { fail } from './core/errors/index.ts';
import type { Fields, Schema } from './core/schema/index.ts';
import { browserStorage } from './platform/storage/browser.ts';
import type { Storage } from './platform/storage/index.ts';
import { memoryStorage } from './platform/storage/memory.ts';
import {
  CheckedJson,
  Saves,
  Settings,
  Shelf,
  type SaveableGame,
  type SettingsProject,
  type SettingsUpgrade,
} from './runtime/saves/index.ts';
import { actions } from './sim/input/index.ts';
import type { GameWorld } from './sim/schedule/index.ts';
import { ActionMap, Devices, type SavedBindings } from './view/devices/index.ts';

export { memoryStorage };
export type { Storage };
export type {
  Autosave,
  AutosaveOptions,
  LoadedSave,
  SaveableGame,
  SaveInfo,
  Saves,
  Settings,
  SettingsProject,
  SettingsUpgrade,
  StorageStatus,
  UnreadableSave,
} from './runtime/saves/index.ts';
export type { Adjustment } from './sim/save/index.ts';

/** Where saves or settings are kept. */
export interface StorageOptions {
  /**
   * `'device'` is IndexedDB in a browser, and the user's data folder under Node. It is the default in a
   * browser and a terminal. Elsewhere under Node that is `'memory'`, so that no test touches a player's files.
   */
  readonly storage?: 'device' | 'memory' | { readonly folder: string } | Storage;
}

/** For `openSaves`. */
export interface SavesOptions<Summary> extends StorageOptions {
  /** JSON for a menu to show beside the slot, such as the level and the score. */
  readonly summary?: (world: GameWorld) => Summary;
}

/** For `openSettings`. */
export interface SettingsOptions extends StorageOptions {
  /** The first takes stored values from version 1 to 2, and so on. */
  readonly upgrades?: readonly SettingsUpgrade[];
}

/**
 * Opens a game's slots. In a view, `game` is `frame.host`. Blocked storage doesn't make it fail: it gives slots in
 * memory, and says so in `status`.
 */
export async function openSaves<Summary = null>(
  game: SaveableGame,
  options: SavesOptions<Summary> = {},
): Promise<Saves<Summary>> {
  return new Saves(game, await openShelf(game, options), options.summary);
}

/**
 * Opens the player's settings, which lie over the project's and the schemas' defaults. It needs only the project, so
 * `{ project }` serves before any game runs.
 */
export async function openSettings<F extends Fields>(
  game: { readonly project: SettingsProject },
  fields: F,
  options: SettingsOptions = {},
): Promise<Settings<F>> {
  const settings = new Settings(game.project, fields, await openShelf(game, options), options.upgrades);
  await settings.refresh();
  return settings;
}

/** A setting that holds what `exportBindings()` gives. */
export function keyBindings(): Schema<SavedBindings> {
  // Tried on a spare map, so that what is stored can never make the game's own `importBindings` throw.
  return new CheckedJson<SavedBindings>({ version: 1, players: {} }, (json) =>
    new ActionMap(actions({}), new Devices(), () => {}).importBindings(json),
  );
}

/** A host that keeps a player's files, as the terminal does, has a `storage`. */
type Owner = { readonly project: { readonly id: string }; readonly storage?: Storage };
const memories = /* @__PURE__ */ new WeakMap<Owner, Storage>();

async function openShelf(game: Owner, options: StorageOptions): Promise<Shelf> {
  if (!memories.has(game)) memories.set(game, memoryStorage());
  const memory = memories.get(game)!;
  return Shelf.open((await pickStorage(game, options)) ?? memory, memory);
}

/** Undefined for memory. */
async function pickStorage(game: Owner, options: StorageOptions): Promise<Storage | undefined> {
  const projectId = game.project.id;
  const inNode = 'process' in globalThis && !('indexedDB' in globalThis);
  const { storage = game.storage ?? (inNode ? 'memory' : 'device') } = options;
  if (storage === 'memory') return undefined;
  if (storage === 'device' && !inNode) return browserStorage(projectId);
  if (typeof storage === 'object' && 'append' in storage) return storage;
  if (storage !== 'device' && !(inNode && typeof storage.folder === 'string')) {
    const remedy = "Give 'device', 'memory', a Storage or, under Node, { folder }.";
    fail('option-invalid', `There is no storage ${JSON.stringify(storage)} here.`, remedy);
  }
  const { fileStorage, userDataFolder } = await import('./platform/storage/node.ts');
  return fileStorage(storage === 'device' ? userDataFolder(projectId) : storage.folder);
}
