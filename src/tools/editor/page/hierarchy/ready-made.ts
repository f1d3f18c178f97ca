import type { EntityChanges } from '../../../../core/formats/index.ts';
import type { IconName } from '../widgets/index.ts';

export interface ReadyMade {
  readonly id: string;
  readonly title: string;
  readonly icon: IconName;
  /** Entries of one group lie together in the menu. */
  readonly group: string;
  readonly components: EntityChanges;
}

function thing(title: string, icon: IconName, group: string, components: EntityChanges): ReadyMade {
  return { id: title.toLowerCase().replaceAll(' ', '-'), title, icon, group, components };
}

function solid(title: string): ReadyMade {
  return thing(title, 'model', 'meshes', { Mesh: { shape: title.toLowerCase() }, Material: {} });
}

/** `size` is a length that is easy to see, since a 2D game may be measured in pixels or in metres. */
export function flatThings(size: number): ReadyMade[] {
  const square = { width: size, height: size };
  return [
    thing('Sprite', 'image', 'drawn', { Sprite: {} }),
    thing('Rectangle', 'rectangle', 'drawn', { Shape: square }),
    thing('Ellipse', 'entity', 'drawn', { Shape: { kind: 'ellipse', ...square } }),
    thing('Text', 'text', 'drawn', { Text: { text: 'Text', size: size / 2 } }),
    thing('Particles', 'particles', 'drawn', { Emitter: {} }),
    thing('Point light', 'light', 'lights', {
      PointLight2: { range: size * 4, height: size, radius: size / 16 },
    }),
    thing('Sun', 'sun', 'lights', { DirectionalLight2: { shadowLength: size * 2 } }),
    thing('Ambient light', 'world', 'lights', { AmbientLight2: {} }),
    thing('Box collider', 'collider', 'colliders', { Collider2: square }),
    thing('Circle collider', 'collider', 'colliders', { Collider2: { shape: 'circle', radius: size / 2 } }),
    thing('Trigger', 'collider', 'colliders', { Collider2: { trigger: true, ...square } }),
    thing('Camera', 'camera', 'senses', { Camera2: {} }),
    thing('Sound', 'sound', 'senses', { SoundSource: {} }),
  ].map((one) => ({ ...one, components: { Transform2: {}, ...one.components } }));
}

/** Turns −Z to point straight down. */
const DOWNWARD = { x: -0.7071, y: 0, z: 0, w: 0.7071 };
/** Fifty degrees down, and thirty round. */
const SLANTING = { x: -0.4082, y: 0.2346, z: 0.1094, w: 0.8754 };
/** Fifteen degrees down. */
const STOOPING = { x: -0.1305, y: 0, z: 0, w: 0.9914 };

/** A position here is an offset from where the thing is added. */
export const SOLID_THINGS: readonly ReadyMade[] = [
  ...['Box', 'Sphere', 'Cylinder', 'Cone', 'Capsule', 'Torus', 'Plane'].map(solid),
  thing('Sun', 'sun', 'lights', { DirectionalLight: {}, Transform3: { y: 4, rotation: SLANTING } }),
  thing('Point light', 'light', 'lights', { PointLight: { intensity: 20, range: 12 }, Transform3: { y: 2 } }),
  thing('Spot light', 'light', 'lights', {
    SpotLight: { intensity: 60, range: 16 },
    Transform3: { y: 4, rotation: DOWNWARD },
  }),
  thing('Area light', 'panel', 'lights', {
    AreaLight: { range: 12 },
    Transform3: { y: 3, rotation: DOWNWARD },
  }),
  thing('Irradiance volume', 'probes', 'lights', { IrradianceVolume: {}, Transform3: { y: 2 } }),
  thing('Reflection probe', 'mirror', 'lights', { ReflectionProbe: {}, Transform3: { y: 2 } }),
  thing('Sky', 'world', 'lights', { Sky: {} }),
  thing('Fog', 'world', 'lights', { Fog: {} }),
  thing('Fog volume', 'fog', 'lights', { FogVolume: { shape: 'box' } }),
  thing('Decal', 'decal', 'lights', { Decal: {}, Transform3: { rotation: DOWNWARD } }),
  thing('Box collider', 'collider', 'colliders', { Collider3: {} }),
  thing('Sphere collider', 'collider', 'colliders', { Collider3: { shape: 'sphere' } }),
  thing('Trigger', 'collider', 'colliders', { Collider3: { trigger: true } }),
  thing('Camera', 'camera', 'senses', { Camera3: {}, Transform3: { y: 2, z: 7.5, rotation: STOOPING } }),
  thing('Particles', 'particles', 'senses', { Emitter: {} }),
  thing('Sound', 'sound', 'senses', { SoundSource: {} }),
].map((one) => ({ ...one, components: { Transform3: {}, ...one.components } }));
