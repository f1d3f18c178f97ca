export { default } from '../../sprites/view/index.ts';
