export { findChromium, launchChromium, type ChromiumOptions } from './chromium.ts';
export { simulate, type TestGame } from './simulate.ts';
