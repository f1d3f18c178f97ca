// What a page and the editor's server say to each other.

import type { Place, Trouble } from '../../../runtime/reload/index.ts';
import type { MasterMessage, ReplicaMessage } from '../../authoring/index.ts';
import type { LightState, LitScene } from '../../bake/index.ts';
import type { AssetCalls } from './assets.ts';

/** A bake that is under way. */
export interface Baking {
  /** The scene's project path. */
  readonly path: string;
  /** From 0 to 1. */
  readonly done: number;
}

/** What a page may ask. Each takes one argument. It and the result are JSON, but for a top-level `bytes`. */
export interface Calls extends AssetCalls {
  /** The paths of all scenes and prefabs. */
  'project.documents'(): string[];
  /** What is wrong with the content, or else what doesn't compile. */
  'project.troubles'(): readonly Trouble[];
  /** Where in the project's code an exception arose. The stacks run from its deepest cause outwards. */
  'project.locate'(failure: { message: string; stacks: readonly string[] }): Place | undefined;
  /** Where to import the latest plug-ins from, if the project has any. */
  'project.plugins'(): { address?: string; troubles: readonly Trouble[] };
  /** The files that came back from the journal. Only the first page to ask is told. */
  'project.recovered'(): readonly string[];
  /** The project path of the file that an asset is cooked from. */
  'project.sourceOf'(asset: string): string | undefined;
  /** How the bake of a saved scene stands, by its path. It has none if it has no volume or probe, or can't be baked. */
  'light.state'(path: string): { state?: LightState['state']; baking?: Baking };
  /** Bakes a saved scene's light. It gives no scene if it is cancelled, or the scene has nothing to bake. */
  'light.bake'(path: string): { scene?: LitScene; problems: readonly string[] };
  'light.cancel'(args?: undefined): void;
  'workspace.send'(message: ReplicaMessage): void;
  /** Its answer comes after every change that has been made so far, on disk or by anyone else. */
  'workspace.poll'(args?: undefined): void;
}

/** What the server tells every page. */
export interface Notices {
  'light.progress': { readonly baking?: Baking };
  'project.cooked': undefined;
  'workspace.receive': MasterMessage;
}

export type ArgumentOf<Name extends keyof Calls> = Parameters<Calls[Name]>[0];
export type ResultOf<Name extends keyof Calls> = ReturnType<Calls[Name]>;

/** Where the editor's page keeps the token, in storage that no other port can read. */
export const TOKEN_KEY = 'tickwright:token';
