export { compileShader, type ShaderRequest } from './compile.ts';
export type { ShaderSource } from './link.ts';
export { withGates, type Gates } from './gates.ts';
export { shaderModule, shaderPlugin } from './plugin.ts';
export { compilePassShader, compileSpriteShader } from './game-shader.ts';
export { compileMaterial } from './material-shader.ts';
