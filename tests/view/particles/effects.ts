import { emitterImporter } from '../../../src/tools/cook/emitters/importer.ts';

/** The cooked file of an effect with these layers, as text. */
export async function cookEffect(...layers) {
  let cooked;
  await emitterImporter.cook({
    path: 'content/effect.emitter.json',
    bytes: new TextEncoder().encode(JSON.stringify({ version: 1, layers })),
    assetsOf: () => ['sheet'],
    report() {},
    emit: (_, text) => (cooked = text),
  });
  return cooked;
}

/** From lists of layers by name. */
export async function cookEffects(effects) {
  const cooked = Object.entries(effects).map(async ([name, layers]) => [name, await cookEffect(...layers)]);
  return Object.fromEntries(await Promise.all(cooked));
}
