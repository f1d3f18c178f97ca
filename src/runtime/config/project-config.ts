import { integer, list, number, string, struct, type Bag, type Schema } from '../../core/schema/index.ts';
import { JsonDocument } from './document.ts';

export const CONFIG_FILE = 'tickwright.json';
export const CONFIG_VERSION = 1;
/** In seconds. Compressing a large texture takes minutes. */
export const DEFAULT_COOK_TIME_LIMIT = 300;

/** What a game's `tickwright.json` holds. */
export interface ProjectConfig {
  /** Of the file's format. */
  readonly version: number;
  /** Durable: it scopes replays, and what players store. */
  readonly id: string;
  readonly name: string;
  /** Ticks a second. */
  readonly tickRate: number;
  /** The release of the engine that made the project; empty where that isn't known. */
  readonly engine: string;
  /** The name of the scene that is loaded before the rules' `start`. */
  readonly scene?: string;
  /** The project's layer of settings. Only the game, which declares them, can check them. */
  readonly settings?: unknown;
  /** The paths of the project's own importers. */
  readonly importers?: readonly string[];
  /** Settings for assets, by folder or glob. Only the cooker, which knows the importers, can check them. */
  readonly content?: unknown;
  /** In seconds, for one asset. */
  readonly cookTimeLimit?: number;
}

/** An id becomes a folder's name and a storage key, so it keeps to what is safe on every system. */
const ID = /^[a-z0-9][a-z0-9._-]*$/i;

/** The file's fields. `content` and `settings` stand for objects that others check. */
export function configFields(): ConfigFields {
  return {
    version: integer(CONFIG_VERSION, { min: 1 }),
    id: string('', {
      maxLength: 100,
      about:
        "Scopes players' saves and settings, and replays. After a release, a new one leaves those behind.",
    }),
    name: string('', { maxLength: 200, about: "The game's title. Left empty, it is the id." }),
    tickRate: number(60, {
      min: 1,
      max: 1000,
      unit: 'Hz',
      about: 'How many ticks the rules run in a second.',
    }),
    engine: string('', { maxLength: 100 }),
    importers: list(string(''), [], { about: "The paths of the project's own importers." }),
    scene: string('', { about: "The scene that is loaded before the rules' start." }),
    content: struct({}),
    settings: struct({}),
    cookTimeLimit: number(DEFAULT_COOK_TIME_LIMIT, {
      min: 1,
      max: 86_400,
      unit: 's',
      about: 'The longest that one asset may take to cook.',
    }),
  };
}

type ConfigFields = Record<'version' | 'tickRate' | 'cookTimeLimit', Schema<number>> &
  Record<'id' | 'name' | 'engine' | 'scene', Schema<string>> &
  Record<'content' | 'settings', Schema> & { importers: Schema<string[], readonly string[]> };

/** `name` is how errors call the file. */
export function parseConfig(bytes: Uint8Array, name: string = CONFIG_FILE): ProjectConfig {
  const document: JsonDocument = new JsonDocument(name, bytes);
  const version = (document.value as Bag | null)?.version;
  // First, since a later format's fields would otherwise be reported as mistakes.
  if (Number.isInteger(version) && (version as number) > CONFIG_VERSION) {
    const problem = `the file is in format ${String(version)}, and this release reads up to ${CONFIG_VERSION}.`;
    document.reject(['version'], 'format-too-new', problem, 'Update Tickwright.');
  }
  const given = document.value as Bag | null;
  const {
    importers,
    scene,
    content: _content,
    settings: _settings,
    cookTimeLimit,
    ...config
  } = document.accept(
    struct(configFields()),
    [],
    given?.content === undefined && given?.settings === undefined
      ? given
      : { ...given, content: {}, settings: {} },
  );
  if (version === undefined)
    document.reject(['version'], 'field-missing', 'missing.', `Add "version": ${CONFIG_VERSION}.`);
  if (config.id === '')
    document.reject(
      ['id'],
      'field-missing',
      'missing.',
      'Add one that will never change, as in "id": "my-game".',
    );
  if (!ID.test(config.id)) {
    const remedy = 'Start with a letter or a digit, and use only those, dots, hyphens and underscores.';
    document.reject(['id'], 'value-invalid', `${JSON.stringify(config.id)} can't be an id.`, remedy);
  }
  return {
    ...config,
    name: config.name || config.id,
    ...(scene !== '' && { scene: scene.normalize('NFC') }),
    ...(given!.settings !== undefined && { settings: given!.settings }),
    ...(importers.length > 0 && { importers }),
    ...(given!.content !== undefined && { content: given!.content }),
    ...(cookTimeLimit !== DEFAULT_COOK_TIME_LIMIT && { cookTimeLimit }),
  };
}
