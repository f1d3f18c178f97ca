export { findChromium, launchChromium, type ChromiumOptions } from './chromium.ts';
export { simulate, type SimulateOptions, type TestAsset, type TestGame } from './simulate.ts';
