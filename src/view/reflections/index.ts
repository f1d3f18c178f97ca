export { blenderOf } from './blender.ts';
export { loadReflectionShaders, screenReflections, type ScreenReflectionSettings } from './reflections.ts';
