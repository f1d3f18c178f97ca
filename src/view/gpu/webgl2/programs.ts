import { fail } from '../../../core/errors/index.ts';
import type { BindingAddress, GlslStage } from '../shader.ts';
import type { GlState } from './state.ts';

/** For a pass with depth alone. */
const NO_FRAGMENT: GlslStage = { source: 'void main(){}', blocks: [], textures: [] };

/** Fills in the constants. A large whole number is a float to GLSL only if it is written as one. */
export function specialise(stage: GlslStage, values: Record<string, number>): GlslStage {
  const source = stage.source.replace(
    /(float)?\(@(\d+)=([^)]+)/g,
    (_all, float: string | undefined, id: string, fallback: string) => {
      const value = values[id] ?? +fallback;
      return float ? `float(${value.toExponential()}` : `(${value}`;
    },
  );
  return { ...stage, source };
}

/** Compiles in the background. The queries that wait for it are left until `prepare`. */
export class Program {
  readonly handle: WebGLProgram;
  /** Indexed by uniform buffer slot, and by texture unit. */
  readonly blocks: BindingAddress[] = [];
  readonly textures: GlslStage['textures'][number][] = [];
  /** For each slot and then each unit, a bit for each group that it reads. */
  readonly masks: number[] = [];
  users = 0;
  isPrepared = false;

  readonly #state: GlState;
  readonly #label: string;
  readonly #stages: readonly GlslStage[];
  readonly #shaders: WebGLShader[] = [];
  #baseVertexLocation: WebGLUniformLocation | null = null;
  #firstInstanceLocation: WebGLUniformLocation | null = null;
  #baseVertex = 0;
  #firstInstance = 0;

  constructor(
    state: GlState,
    label: string,
    clipControl: boolean,
    vertex: GlslStage,
    fragment = NO_FRAGMENT,
  ) {
    const { gl } = state;
    this.#state = state;
    this.#label = label;
    this.#stages = [vertex, fragment];
    this.handle = gl.createProgram();
    const heading = `#version 300 es\n#define CLIP_Z(p) ${clipControl ? 'p.z' : 'p.z*2.-p.w'}\n`;
    for (const stage of this.#stages) {
      const shader = gl.createShader(stage === vertex ? gl.VERTEX_SHADER : gl.FRAGMENT_SHADER);
      // The context can be lost some time before the event that says so.
      if (!shader || gl.isContextLost()) return;
      const drawId =
        state.multiDraw && stage.source.includes('DRAW_ID')
          ? '#extension GL_ANGLE_multi_draw:require\n#define DRAW_ID gl_DrawID\n'
          : '#define DRAW_ID 0\n';
      gl.shaderSource(shader, heading + drawId + stage.source);
      gl.compileShader(shader);
      gl.attachShader(this.handle, shader);
      this.#shaders.push(shader);
    }
    gl.linkProgram(this.handle);
  }

  /** Waits for the link, and gives each block its slot and each texture its unit. */
  prepare(): void {
    const { gl } = this.#state;
    const { handle } = this;
    if (gl.isContextLost()) return;
    if (!gl.getProgramParameter(handle, gl.LINK_STATUS) && !gl.isContextLost()) {
      const log =
        this.#shaders.map((shader) => gl.getShaderInfoLog(shader)).join('') + gl.getProgramInfoLog(handle);
      fail(
        'gpu-shader',
        `WebGL2 refused the shader "${this.#label}": ${log.trim()}`,
        'Do without what it names.',
      );
    }
    this.isPrepared = true;
    this.#state.useProgram(handle);
    for (const { blocks, textures } of this.#stages) {
      for (const { name, buffer } of blocks) {
        const index = gl.getUniformBlockIndex(handle, name);
        if (index === gl.INVALID_INDEX) continue;
        const shared = this.blocks.findIndex((other) => `${other}` === `${buffer}`);
        gl.uniformBlockBinding(handle, index, shared < 0 ? this.blocks.push(buffer) - 1 : shared);
      }
      for (const texture of textures) {
        const location = gl.getUniformLocation(handle, texture.name);
        if (location) gl.uniform1i(location, this.textures.push(texture) - 1);
      }
    }
    for (const [group] of this.blocks) this.masks.push(1 << group);
    for (const { texture, sampler = texture } of this.textures)
      this.masks.push((1 << texture[0]) | (1 << sampler[0]));
    this.#baseVertexLocation = gl.getUniformLocation(handle, '_baseVertex');
    this.#firstInstanceLocation = gl.getUniformLocation(handle, '_firstInstance');
  }

  /** WebGL2 counts vertices and instances from 0, so the shader adds these. */
  setBases(baseVertex: number, firstInstance: number): void {
    const { gl } = this.#state;
    if (this.#baseVertexLocation && baseVertex !== this.#baseVertex) {
      gl.uniform1ui(this.#baseVertexLocation, (this.#baseVertex = baseVertex));
    }
    if (this.#firstInstanceLocation && firstInstance !== this.#firstInstance) {
      gl.uniform1ui(this.#firstInstanceLocation, (this.#firstInstance = firstInstance));
    }
  }

  delete(): void {
    const { gl } = this.#state;
    gl.deleteProgram(this.handle);
    for (const shader of this.#shaders) gl.deleteShader(shader);
  }
}
