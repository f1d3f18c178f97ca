export { findChromium, launchChromium, type ChromiumOptions } from './chromium.ts';
