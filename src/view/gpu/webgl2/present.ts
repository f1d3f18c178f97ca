import type { GlTexture } from './objects.ts';
import { applyPipeline } from './pass.ts';
import { pipelineParts } from './pipeline.ts';
import { Program } from './programs.ts';
import type { GlState } from './state.ts';

/** Of the 32 texture units that WebGL2 guarantees. Using it leaves the frame's in place for the next. */
const LAST_UNIT = 31;

/** One triangle over the canvas, whose first row is at the bottom. */
const COVER =
  'out vec2 uv;void main(){uv=vec2(gl_VertexID&1,gl_VertexID>>1)*2.;gl_Position=vec4(uv.x*2.-1.,1.-uv.y*2.,0,1);}';

// A page multiplies encoded colour by alpha, so this divides in linear light and multiplies again
// after encoding. Light added beyond alpha raises it, since a canvas cannot hold that.
const encoding = (alpha: string) => `precision highp float;uniform highp sampler2D t;in vec2 uv;out vec4 o;
void main(){vec4 c=texture(t,uv);float a=${alpha};vec3 l=c.rgb/max(a,1e-6);
o=vec4(mix(1.055*pow(l,vec3(1./2.4))-.055,12.92*l,lessThan(l,vec3(.0031308))),1)*a;}`;

/** Gives a function that shows a texture of linear light on the canvas, the right way up. */
export function presenter(state: GlState, translucent = false): (texture: GlTexture) => void {
  const { gl } = state;
  const stage = (source: string) => ({ source, blocks: [], textures: [] });
  const fragment = encoding(translucent ? 'max(max(c.r,c.g),max(c.b,c.a))' : '1.');
  const program = new Program(state, 'present', false, stage(COVER), stage(fragment));
  const pipeline = pipelineParts(state, program, { colorFormats: [] });
  return (texture) => {
    const isFirst = !program.isPrepared;
    applyPipeline(state, pipeline);
    if (isFirst) gl.uniform1i(gl.getUniformLocation(program.handle, 't'), LAST_UNIT);
    state.bindTexture(LAST_UNIT, texture);
    state.bindSampler(LAST_UNIT, null);
    gl.bindFramebuffer(gl.FRAMEBUFFER, null);
    state.setViewport(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight);
    state.arrays.unbind();
    gl.drawArrays(gl.TRIANGLES, 0, 3);
  };
}
