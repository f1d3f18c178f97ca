import { asset } from '../../core/assets/index.ts';
import { component } from '../../core/ecs/index.ts';
import { PI } from '../../core/math/index.ts';
import { boolean, color, integer, number, vec3 } from '../../core/schema/index.ts';

/** Paints an image on the meshes in a box, along −Z of the entity's `Transform3`. It is lit as part of them. */
export const Decal = /* @__PURE__ */ (() => {
  const share = (initial: number) => number(initial, { min: 0, max: 1 });
  return component('Decal', {
    /** Its alpha is the decal's shape. Without one, that is the whole rectangle. */
    image: asset('image'),
    /** With green pointing up the image. */
    normalMap: asset('image'),
    /** Which frame, of each image that is a sheet or an atlas. */
    frame: integer(0, { min: 0 }),
    /** Multiplies the image. Its alpha fades the whole decal. */
    color: color(),
    /** The image's width and height, and how deep it reaches. The box is centred on the entity, and scales with it. */
    size: vec3({ x: 1, y: 1, z: 0.2 }, { min: 0, unit: 'm' }),
    /** How much of the surface's colour it replaces. A puddle or a dent needs little or none. */
    paint: share(1),
    /** How much of the surface's roughness and metalness it replaces with its own. */
    finish: share(1),
    roughness: share(0.7),
    metallic: share(0),
    normalScale: number(1),
    /** It gives off its own colour, times this. */
    glow: number(0, { min: 0 }),
    /** A surface that is turned this far from facing it takes none, so that it doesn't smear round corners. */
    angle: number(1.3, { min: 0, max: PI, unit: 'rad' }),
    /** Higher ones lie over lower ones. */
    order: integer(),
    /** Whether it also marks skinned meshes, such as a character who walks through it. */
    onSkins: boolean(),
  });
})();
