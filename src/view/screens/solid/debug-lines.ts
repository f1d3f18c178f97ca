import { Mat4, TAU, Vec3, Vec4, type Quat } from '../../../core/math/index.ts';
import type { ColorInit } from '../../../core/schema/index.ts';
import type { Box3 } from '../../../core/spatial/index.ts';
import { toEyeSpace, type Viewpoint } from '../../cameras/index.ts';
import type { Device, GpuBuffer, Pipeline } from '../../gpu/index.ts';
import { colorOf, grown, lightOf } from '../../render/index.ts';
import shader from './lines.wesl';

type Point = Readonly<Vec3>;

/** Lines a pixel wide, in the world, over all that each `Camera3` shows on the screen. They last for one frame. */
export interface DebugDrawing3 {
  line(from: Point, to: Point, color?: ColorInit): void;
  box(box: Readonly<Box3>, color?: ColorInit): void;
  /** As three circles. */
  sphere(center: Point, radius: number, color?: ColorInit): void;
  /** X, Y and Z in red, green and blue. It takes a `Transform3`, or what `poseOf3` gives. */
  axes(pose: Point & { readonly rotation?: Readonly<Quat> }, length?: number): void;
}

const AXES = ['x', 'y', 'z'] as const;
const AXIS_COLORS = ['#f00', '#0f0', '#08f'] as const;
const CIRCLE_SIDES = 32;
/** A position and a colour. */
const END_FLOATS = 8;
const OVER = { srcFactor: 'one', dstFactor: 'one-minus-src-alpha' } as const;

/** Projects on the CPU, in 64 bits, and draws past the tone map, so that lines are exact in place and in colour. */
export class DebugLines implements DebugDrawing3 {
  #ends: Float64Array = new Float64Array(0);
  #vertices: Float32Array = new Float32Array(0);
  /** In floats. */
  #length = 0;
  #buffer: GpuBuffer | undefined;
  #pipeline: Pipeline | undefined;

  line(from: Point, to: Point, color?: ColorInit): void {
    this.#add(from, to, lightFor(color));
  }

  box({ min, max }: Readonly<Box3>, color?: ColorInit): void {
    const light = lightFor(color);
    const corner = (i: number): Vec3 =>
      Vec3.create((i & 1 ? max : min).x, (i & 2 ? max : min).y, (i & 4 ? max : min).z);
    for (let i = 0; i < 8; i++)
      for (const bit of [1, 2, 4]) if (!(i & bit)) this.#add(corner(i), corner(i | bit), light);
  }

  sphere(center: Point, radius: number, color?: ColorInit): void {
    const light = lightFor(color);
    AXES.forEach((first, index) => {
      const at = (side: number): Vec3 => {
        const point = Vec3.copy(center);
        point[first] += radius * Math.cos((side / CIRCLE_SIDES) * TAU);
        point[AXES[(index + 1) % 3]!] += radius * Math.sin((side / CIRCLE_SIDES) * TAU);
        return point;
      };
      for (let side = 0; side < CIRCLE_SIDES; side++) this.#add(at(side), at(side + 1), light);
    });
  }

  axes(pose: Point & { readonly rotation?: Readonly<Quat> }, length = 1): void {
    AXES.forEach((axis, index) => {
      const along = { ...Vec3.create(), [axis]: length };
      this.line(
        pose,
        Vec3.add(pose, pose.rotation ? Vec3.rotate(along, pose.rotation) : along),
        AXIS_COLORS[index],
      );
    });
  }

  /** Returns how many draws it made. */
  draw(device: Device, viewpoint: Viewpoint): number {
    const [ends, length] = [this.#ends, this.#length];
    if (length === 0) return 0;
    const vertices = (this.#vertices = grown(this.#vertices, length));
    const clip = Vec4.create();
    vertices.set(ends.subarray(0, length));
    for (let at = 0; at < length; at += END_FLOATS) {
      toEyeSpace(viewpoint, Vec4.set(clip, ends[at]!, ends[at + 1]!, ends[at + 2]!, 1), clip);
      Mat4.transformVec4(viewpoint.projection, clip, clip);
      vertices[at] = clip.x;
      vertices[at + 1] = clip.y;
      vertices[at + 2] = clip.z;
      vertices[at + 3] = clip.w;
    }
    if (this.#buffer?.size !== vertices.byteLength) {
      this.#buffer?.destroy();
      this.#buffer = device.createBuffer({
        label: 'debug lines',
        usage: 'vertex',
        size: vertices.byteLength,
      });
    }
    device.writeBuffer(this.#buffer, 0, vertices, 0, length);
    this.#pipeline ??= device.createPipeline({
      label: 'debug lines',
      shader,
      topology: 'line-list',
      colorFormats: ['rgba8unorm-srgb'],
      blend: { color: OVER, alpha: OVER },
      vertexLayouts: [
        {
          stride: END_FLOATS * 4,
          attributes: [0, 1].map((location) => ({ location, format: 'float32x4', offset: location * 16 })),
        },
      ],
    });
    const { left, top, width, height } = viewpoint.area;
    const pass = device.beginPass({ label: 'debug lines', colors: [{ texture: device.canvasTexture() }] });
    pass.setViewport(left, top, width, height);
    pass.setPipeline(this.#pipeline);
    pass.setVertexBuffer(0, this.#buffer);
    pass.draw(length / END_FLOATS);
    pass.end();
    return 1;
  }

  clear(): void {
    this.#length = 0;
  }

  /** Frees its GPU objects. The next lines make them again. */
  release(): void {
    this.#buffer?.destroy();
    this.#pipeline?.destroy();
    this.#buffer = this.#pipeline = undefined;
  }

  #add(from: Point, to: Point, light: readonly number[]): void {
    if (!Number.isFinite(from.x + from.y + from.z + to.x + to.y + to.z)) return;
    const ends = (this.#ends = grown(this.#ends, this.#length + 2 * END_FLOATS));
    for (const { x, y, z } of [from, to]) {
      ends[this.#length] = x;
      ends[this.#length + 1] = y;
      ends[this.#length + 2] = z;
      ends.set(light, this.#length + 4);
      this.#length += END_FLOATS;
    }
  }
}

function lightFor(color: ColorInit = '#0f0'): readonly number[] {
  return lightOf(colorOf(color));
}
