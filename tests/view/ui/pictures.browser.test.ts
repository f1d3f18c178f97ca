import { beforeAll, describe, expect, test } from 'vitest';
import { useBrowser } from '../../support/browser.ts';
import { expectGolden } from '../../support/golden.ts';

const browser = useBrowser();
let call;

beforeAll(async () => {
  ({ call } = await browser.open('tests/view/ui/page.ts'));
});

async function expectScene(golden, name, options) {
  const picture = await call('draw', name, options ?? {});
  expect([picture.warnings, picture.draws]).toEqual([[], 1]);
  await expectGolden(`ui-${golden}`, picture, { threshold: 0.03 });
}

describe.each(['webgpu', 'webgl2'])('%s', (backend) => {
  beforeAll(() => call('start', backend));

  test.each(['dark', 'light', 'mirrored', 'dialog'])('draws the %s scene in one draw', (name) =>
    expectScene(name, name),
  );

  test('a change of pixel ratio keeps the UI in its place, and as sharp', () =>
    expectScene('menu', 'menu', { ratio: 1.5 }));

  test('a lost device gets its UI back', () => expectScene('menu', 'menu', { ratio: 1.5, loses: true }));
});
