import { test } from 'vitest';
import { useBrowser } from '../support/browser.ts';
import { expectGolden } from '../support/golden.ts';
import { studyFiles } from './study-files.ts';

const browser = useBrowser();

// Nearly all of its time goes on compiling shaders, and each effect has its own pictures on both back ends.
test(
  "the showcase's study is lit by its bake, under the effects that it starts with",
  { tags: ['long'], timeout: 400_000 },
  async () => {
    const { call } = await browser.open('tests/samples/study-page.ts');
    await call('open', 'webgpu', 256, 144, await studyFiles());
    await expectGolden('showcase-study', await call('draw', { exposure: 2.4 }), {
      threshold: 0.03,
      allowedPixels: 100,
    });
  },
);
