export * from './map.ts';
export * from './model.ts';
