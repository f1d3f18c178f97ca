import { USES_STENCIL } from '#mode';
import type { Attachment } from '../pass.ts';
import { hasStencil } from '../shared/formats.ts';
import type { Gl } from './constants.ts';
import type { GlTexture } from './objects.ts';
import { faceTarget } from './textures.ts';

export function depthPoint(gl: Gl, { texture }: Attachment): number {
  return USES_STENCIL && hasStencil(texture.format) ? gl.DEPTH_STENCIL_ATTACHMENT : gl.DEPTH_ATTACHMENT;
}

const keyOf = ({ texture, layer = 0, mipLevel = 0 }: Attachment) =>
  `#${(texture as GlTexture).id}:${layer}:${mipLevel}`;

/** One framebuffer for each set of attachments, since changing attachments makes a driver validate anew. */
export class Framebuffers {
  readonly #gl: Gl;
  readonly #cache = new Map<string, WebGLFramebuffer>();

  constructor(gl: Gl) {
    this.#gl = gl;
  }

  /** Binds it for both drawing and reading. */
  bind(colors: readonly Attachment[], depth?: Attachment): WebGLFramebuffer {
    const gl = this.#gl;
    let key = depth ? keyOf(depth) : '';
    for (const color of colors) key += keyOf(color);
    const known = this.#cache.get(key);
    const framebuffer = known ?? gl.createFramebuffer();
    gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
    if (known) return known;
    this.#cache.set(key, framebuffer);
    if (depth) this.#attach(depthPoint(gl, depth), depth);
    for (const [index, color] of colors.entries()) this.#attach(gl.COLOR_ATTACHMENT0 + index, color);
    gl.drawBuffers(colors.map((_, index) => gl.COLOR_ATTACHMENT0 + index));
    return framebuffer;
  }

  /** Deletes every framebuffer that holds the texture with this id. */
  forget(id: number): void {
    for (const [key, framebuffer] of this.#cache) {
      if (!key.includes(`#${id}:`)) continue;
      this.#gl.deleteFramebuffer(framebuffer);
      this.#cache.delete(key);
    }
  }

  #attach(point: number, { texture: attached, layer = 0, mipLevel = 0 }: Attachment): void {
    const gl = this.#gl;
    const texture = attached as GlTexture;
    const { handle } = texture;
    if (texture.sampleCount > 1) gl.framebufferRenderbuffer(gl.FRAMEBUFFER, point, gl.RENDERBUFFER, handle);
    else if (texture.dimension === '2d-array')
      gl.framebufferTextureLayer(gl.FRAMEBUFFER, point, handle, mipLevel, layer);
    else gl.framebufferTexture2D(gl.FRAMEBUFFER, point, faceTarget(gl, texture, layer), handle, mipLevel);
  }
}
