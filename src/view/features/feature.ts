import { DEVELOPMENT } from '#mode';
import type { AssetHandle, Manifest } from '../../core/assets/index.ts';
import { fail } from '../../core/errors/index.ts';
import type { Log } from '../../core/log/index.ts';
import type { EmittedEvent } from '../../sim/simulation/index.ts';
import type { ScreenLayout, Shot, SolidProjection, SolidShot } from '../cameras/index.ts';
import type { Backend, Device } from '../gpu/index.ts';
import type { MakeEffects, MeshSettings, MeshStage, SceneGuest } from '../meshes/index.ts';
import type { LoadedAssets, Renderer } from '../render/index.ts';
import type { Assets } from './assets.ts';
import type { Frame } from './frame.ts';

/**
 * An optional part of the engine's view, which is in a game's bundle only if the game uses it. The cooker adds it, or a
 * view lists it in `features`. A game can't write one: its own code takes the frame, and calls `eachFrame`.
 */
export interface Feature<Service = unknown, Loaded = unknown> {
  /** The one that it is exported by, for messages. */
  readonly name: string;
  /** They are attached first, and each of their hooks runs first. */
  readonly needs?: readonly Feature[];
  /** @internal Fetches shaders and the like, along with the first assets. It runs once for a host, whatever is edited. */
  load?(supplies: Supplies): Promise<Loaded>;
  /** @internal Runs before the view's `start`, each time that the view starts. */
  attach(around: Attachment, loaded: Loaded): Service & Hooks;
}

/** What a browser offers. A headless host has none, and a feature then takes its null back end. */
export interface Platform {
  readonly element: Element;
  readonly canvas: HTMLCanvasElement;
}

/** What a feature's `load` is given. */
export interface Supplies {
  readonly backend: Backend;
  readonly assets: Assets;
  readonly manifest: Manifest;
  readonly platform?: Platform | undefined;
}

/** What a feature's `attach` is given: the parts of the view that it joins. */
export interface Attachment {
  /** The view's own world. Its `host`, `devices` and `controls` are the game's. */
  readonly frame: Frame & {
    /** While a listener to the game runs: the tick that it is being told of. */
    readonly heardAt?: number | undefined;
  };
  /** Its `stages` start with the game's world and the view's, and its `device` is the present one. */
  readonly renderer: Renderer;
  readonly assets: Assets & LoadedAssets;
  readonly log: Log;
  readonly pixelsPerUnit: number;
  readonly pixelArt: boolean;
  readonly platform?: Platform | undefined;
  /** Under `view3`. */
  readonly solids?: SolidSide | undefined;
  /** The same object until a resize. */
  layout(): ScreenLayout;
  /** The 2D cameras as they are at this moment, bottom first. */
  shots(): Shot[];
}

export interface SolidSide {
  readonly stages: readonly [game: MeshStage, own: MeshStage];
  /** Each of these draws in every viewpoint's scene pass, after the meshes. */
  readonly guests: SceneGuest[];
  /** As they are at this moment. */
  readonly graphics: MeshSettings;
  /** For view/effects. It makes every GPU object again. */
  setEffects(make: MakeEffects): void;
  /** The 3D cameras on the screen as they are at this moment, bottom first. */
  shots(): SolidShot<SolidProjection>[];
}

/** The first five are in the order of a frame. */
export interface Hooks {
  /** Input is fresh, and no tick has sampled it. A host may also draw without calling this. */
  beginFrame?(): void;
  /** After each tick, of which a frame may have none or several. */
  afterTick?(events: readonly EmittedEvent[]): void;
  /** Before the view's listeners and `update`. `frame.dt`, `time` and `alpha` are this frame's. */
  beforeUpdate?(): void;
  /** After them. The 2D stages are in sync with their worlds, which must not be changed here. */
  afterUpdate?(): void;
  /** Draws on the canvas texture, over the HUD, in passes of its own. */
  overlay?(): void;
  /** An asset's file has arrived, changed or gone. */
  noteAsset?(handle: AssetHandle): void;
  /** The device was lost, so every GPU object must be made again on this one. */
  rebuild?(device: Device): void;
  /** The game's state has jumped, by a restore or a seek. With `anew`, what follows is no re-run, and is to be heard. */
  cut?(anew?: boolean): void;
  /** Until the next tick the picture shows the present state, whatever `frame.alpha` is. `cut` implies it. */
  hold?(): void;
  /** How many ticks before its target a seek is to tell `retrace` of. */
  readonly runUp?: number;
  /** In a seek, before its `cut`: once with nothing, at the state that the run-up starts from, then after each tick. */
  retrace?(events?: readonly EmittedEvent[]): void;
  /** What the last frame lacked and has asked for. A picture waits for it, and is drawn again. It must not reject. */
  pending?(): Promise<unknown> | undefined;
  dispose(): void;
}

/** What each feature's `load` gave, with those that are needed first. */
export type LoadedFeatures = ReadonlyMap<Feature, unknown>;

/** Those that `earlier` has are not loaded again. */
export async function loadFeatures(
  features: readonly Feature[] = [],
  supplies: Supplies,
  earlier?: LoadedFeatures,
): Promise<LoadedFeatures> {
  const loads = [...new Set(features.flatMap(withNeeds))].map(
    async (feature) =>
      [feature, earlier?.has(feature) ? earlier.get(feature) : await feature.load?.(supplies)] as const,
  );
  return new Map(await Promise.all(loads));
}

function withNeeds(feature: Feature): Feature[] {
  return [...(feature.needs ?? []).flatMap(withNeeds), feature];
}

/** What a feature's `attach` gave for this view. */
export function serviceOf<Service>(frame: object, feature: Feature<Service>): Service {
  const service = (frame as { services?: ReadonlyMap<Feature, unknown> }).services?.get(feature);
  if (DEVELOPMENT && !service)
    fail(
      'feature-missing',
      `The view doesn't have ${feature.name}, since the cooker saw no use of it.`,
      `Import ${feature.name}, and list it: view({ features: [${feature.name}] }).`,
    );
  return service as Service;
}
