export { geometryOf, primitiveOf } from './geometry.ts';
