/*
 * A traceable scene is flat arrays of 32-bit words, which workers share and compute shaders read as they are.
 * A record is a whole number of rows of four words. Words are floats, but for those marked `i`, which are i32.
 */

/**
 * A node holds the boxes of both its children. A child that is 0 or more is a node's index. Any other is a leaf:
 * in a mesh's tree `~child` is its first triangle × 8 + (their count − 1), and in the top tree it is an instance.
 * A tree of one leaf has it as both children, and the second's box may be a mere point.
 *
 *     0  the first child's least x, y, z    i the first child
 *     1  its greatest x, y, z               i the second child
 *     2  the second child's least x, y, z
 *     3  its greatest x, y, z
 */
export const NODE_WORDS = 16;
export const MOST_IN_LEAF = 8;
/** No tree is deeper, so a stack of this many entries serves each of the two levels. */
export const MOST_DEPTH = 48;

/** A row for each corner, counter-clockwise from the front: x, y, z in the mesh's space, and i its vertex. */
export const TRIANGLE_WORDS = 12;

/**
 *     0  normal                             i tangent, as four signed bytes, or 0
 *     1  the first u, v                     the second u, v
 *     2  linear colour, with straight alpha
 */
export const VERTEX_WORDS = 12;

/**
 *     0–2  the rows of the matrix from the world to the mesh
 *     3    i its tree's root, i flags, i material, i what to add to a triangle to find its word of `opacity`
 *     4–6  the rows of the matrix from the mesh to the world
 *     7    i layers, i its entity's slot, i first triangle, i count of triangles
 */
export const INSTANCE_WORDS = 32;
export const INSTANCE = {
  root: 12,
  flags: 13,
  material: 14,
  opacity: 15,
  toWorld: 16,
  layers: 28,
  slot: 29,
  firstTriangle: 30,
  triangles: 31,
} as const;

/** An instance's flags. A ray has a mask of the first two, and meets the instances that have a bit of it. */
export const SEEN = 1;
export const CASTS_SHADOWS = 2;
export const RECEIVES_SHADOWS = 4;
export const TWO_SIDED = 8;
/** Its hits must ask `opacity`. */
export const CUT_OUT = 16;
/** A ray stops at it with the chance of its alpha. */
export const BLENDED = 32;
/** It adds its light to what is behind, and hides none. */
export const ADDED = 64;
export const UNLIT = 128;

/**
 * A cut-out triangle's word of `opacity` is CLEAR, SOLID, or the start of its cells × 8 + a level of 2 or more.
 * With n = 2^level, a hit at (u, v) has i = floor(un) and j = floor(vn), and lies in cell jn + i; or, if the two
 * fractions add up to more than 1, in cell n² − 1 − (jn + i). A word has 16 cells of 2 bits, the first lowest.
 * Only in an UNKNOWN cell is alpha worked out, as material × vertex × colour map, and cut if it is below the cutoff.
 */
export const CLEAR = 0;
export const SOLID = 1;
export const UNKNOWN = 2;

/**
 * Colours are linear, and the mesh's tint is in the first.
 *
 *     0  colour and alpha
 *     1  emissive                           alpha cutoff
 *     2  metallic, roughness, IOR, transmission
 *     3  specular colour                    specular
 *     4  clearcoat, its roughness, the normal map's scale, 1 if it bounds a volume
 *     5  sheen colour                       its roughness
 *     6  what its volume absorbs in a metre i the transmission map
 *     7  i the colour, metallic-roughness, normal and emissive maps; −1 for none
 */
export const MATERIAL_WORDS = 32;
export const MATERIAL = {
  color: 0,
  emissive: 4,
  cutoff: 7,
  metallic: 8,
  roughness: 9,
  ior: 10,
  transmission: 11,
  specularColor: 12,
  specular: 15,
  clearcoat: 16,
  clearcoatRoughness: 17,
  normalScale: 18,
  isVolume: 19,
  sheenColor: 20,
  sheenRoughness: 23,
  absorption: 24,
  transmissionMap: 27,
  colorMap: 28,
  metallicRoughnessMap: 29,
  normalMap: 30,
  emissiveMap: 31,
} as const;

/**
 * A map is read at (au + cv + e, bu + dv + f), from its top left, with no mip levels.
 *
 *     0  i first texel, i width, i height, i flags
 *     1  a, b, c, d
 *     2  e, f, i how u wraps, i how v wraps: 0 repeats, 1 clamps and 2 mirrors
 */
export const MAP_WORDS = 12;
export const MAP_SRGB = 1;
export const MAP_SECOND_UV = 2;
export const MAP_NEAREST = 4;

/**
 * The first three rows are a `Lamp` of lights.wesl, in the world. The sun, if there is one, comes first.
 *
 *     0  position, or the way to a directional light    1 / range², or −1 for a directional light
 *     1  colour × intensity; a rectangle's is radiance   1 if it casts shadows
 *     2  the cone; or a rectangle's half width, along its X
 *     3  a rectangle's half height, along its Y          1 for a rectangle, which shines along Y × X
 */
export const LIGHT_WORDS = 16;

/** Light from all round, as the mesh shader has it. */
export interface RaySky {
  readonly side: number;
  /** A cube of four channels, in the order of `forEachCubeTexel`. */
  readonly texels: Float32Array;
  /** A row for each channel: the light that it stands for. */
  readonly colors: Float32Array;
  /** The same, for light that a matte surface scatters. */
  readonly matteColors: Float32Array;
  /** About Y, in radians. */
  readonly rotation: number;
}

/**
 * Plain data, which can be posted to a worker. An array is never written once it is in a scene, and a builder
 * puts the same one in its next scene unless what it holds has changed.
 */
export interface RayScene {
  /** The trees of all the meshes. */
  readonly nodes: Float32Array;
  readonly triangles: Float32Array;
  /** For each of `triangles`, which of its geometry's it is. */
  readonly order: Uint32Array;
  readonly vertices: Float32Array;
  /** The tree of the instances, whose root is node 0. It is empty if there are none. */
  readonly top: Float32Array;
  readonly instances: Float32Array;
  readonly opacity: Uint32Array;
  readonly materials: Float32Array;
  readonly maps: Float32Array;
  /** A word for each, with red in its lowest byte and straight alpha in its highest. */
  readonly texels: Uint32Array;
  readonly lights: Float32Array;
  readonly sky: RaySky;
  /** What a camera sees where it sees no mesh. */
  readonly backdrop: RaySky;
  /** Round all instances: the least x, y and z, then the greatest. */
  readonly bounds: readonly number[];
}
