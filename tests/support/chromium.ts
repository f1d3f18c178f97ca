import { launchChromium } from '../../src/tools/testing/chromium.ts';

/** Each window would load two web pages of its own for the address bar. */
const ADDRESS_BAR = ['WebUIOmniboxPopup', 'WebUIOmniboxAimPopup'];

/** Chromium reads only the last `--disable-features`, so ours repeats what matters here of Playwright's. */
const PLAYWRIGHTS = [
  'AimEnabled',
  'AvoidUnnecessaryBeforeUnloadCheckSync',
  'DestroyProfileOnBrowserClose',
  'HttpsUpgrades',
  'LensOverlay',
  'MediaRouter',
  'NetworkTimeServiceQuerying',
  'OptimizationHints',
  'PaintHolding',
  'PreconnectToSearch',
  'SuppressFullscreenFromUnfocusedView',
  'ThirdPartyStoragePartitioning',
];

/** A Chromium that spends little on its own windows, which Debian's would paint with the emulated GPU. */
export function launchLeanChromium() {
  const features = [...ADDRESS_BAR, ...PLAYWRIGHTS].join();
  return launchChromium({ flags: ['--disable-gpu-rasterization', `--disable-features=${features}`] });
}
