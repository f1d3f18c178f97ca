import { World } from '../../../src/core/ecs/index.ts';
import { consoleSink, createLog } from '../../../src/core/log/index.ts';
import { assetHandle } from '../../../src/core/assets/index.ts';
import { Environment } from '../../../src/sim/appearance/index.ts';
import { viewpointOf } from '../../../src/view/cameras/index.ts';
import { createWebGl2Device } from '../../../src/view/gpu/webgl2/index.ts';
import { createWebGpuDevice } from '../../../src/view/gpu/webgpu/index.ts';
import { loadShadingShaders, Surroundings } from '../../../src/view/shading/index.ts';
import shader from './furnace.wesl';

/** The rows of `cases` in furnace.wesl. */
const ROWS = [
  ({ roughness, metallic = 0, cosine, ior = 1.5 }) => [roughness, metallic, cosine, ior],
  ({ clearcoat = 0, clearcoatRoughness = 0.3, sheen = 0, sheenRoughness = 0.5 }) => [
    clearcoat,
    clearcoatRoughness,
    sheen,
    sheenRoughness,
  ],
  ({ specularColor = [1, 1, 1], specular = 1 }) => [...specularColor, specular],
  ({ albedo = 1, occlusion = 1 }) => [albedo, occlusion, 0, 0],
];

/** What each surface reflects of a white panorama, given as the bytes of its cooked file, and of lights all round. */
export async function furnace(backend, panorama, surfaces) {
  const create = { webgpu: createWebGpuDevice, webgl2: createWebGl2Device }[backend];
  const device = await create(document.createElement('canvas'));
  const world = new World();
  world.spawn(Environment({ map: assetHandle('environment', 'white') }));
  const assets = { get: () => Uint8Array.from(atob(panorama), (letter) => letter.charCodeAt(0)) };
  const log = createLog({ sink: consoleSink(console) });
  const surroundings = new Surroundings(
    device,
    shader.groups[2],
    await loadShadingShaders(backend),
    assets,
    log,
  );
  surroundings.update([{ world }], undefined);
  const { group } = surroundings.prepare(viewpointOf({}, {}, { left: 0, top: 0, width: 1, height: 1 }));

  const [cases, texture] = [ROWS.length, 1].map((height) =>
    device.createTexture({ format: 'rgba32float', width: surfaces.length, height }),
  );
  device.writeTexture(cases, new Float32Array(ROWS.flatMap((row) => surfaces.flatMap(row))));
  const pass = device.beginPass({ colors: [{ texture }] });
  pass.setPipeline(
    device.createPipeline({
      shader,
      colorFormats: ['rgba32float'],
      constants: { CLEARCOAT: true, SHEEN: true },
    }),
  );
  pass.setBindGroup(0, device.createBindGroup({ layout: shader.groups[0], resources: { cases } }));
  pass.setBindGroup(2, group);
  pass.draw(3);
  pass.end();
  const light = new Float32Array(await device.readPixels(texture));
  device.destroy();
  return light;
}
