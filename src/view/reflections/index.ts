export { screenReflections, type ScreenReflectionSettings } from './reflections.ts';
