import { serviceOf, type Feature } from '../features/index.ts';
import type { CompiledShader } from '../gpu/index.ts';
import { systemFeature } from '../system/index.ts';
import { textFeature } from '../text/index.ts';
import { UiService } from './service.ts';
import type { Ui, UiSettings } from './ui.ts';

interface Loaded {
  readonly shader: CompiledShader;
}

export const uiFeature: Feature<Ui, Loaded> = {
  name: 'uiFeature',
  needs: [systemFeature, textFeature],
  async load({ backend }) {
    const shader = await (backend === 'webgl2' ? import('./shader-glsl.ts') : import('./shader-wgsl.ts'));
    return { shader: shader.default };
  },
  attach: (around, { shader }) => new UiService(around, serviceOf(around.frame, textFeature), shader),
};

/** The view's one UI, with any of its settings changed. */
export function openUi(frame: object, settings?: Partial<UiSettings>): Ui {
  return Object.assign(serviceOf(frame, uiFeature), settings);
}
