import { USES_BLOOM } from '#mode';
import type { CompiledShader } from '../gpu/index.ts';
import glow from './bloom.wesl?wgsl';

export const bloom: CompiledShader | undefined = USES_BLOOM ? glow : undefined;
export { default as display } from './display.wesl?wgsl';
