import { suggest } from '../../core/errors/index.ts';
import { CONFIG_FILE, JsonDocument } from '../../runtime/config/index.ts';
import { problemsOf, type Problem } from './problems.ts';
import { configBytes } from './project-folder.ts';
import type { Source } from './sources.ts';

/** What is wrong with the `scene` of tickwright.json, if anything. */
export function entrySceneProblems(
  root: string,
  scene: string | undefined,
  sources: readonly Source[],
): Problem[] {
  const kind = sources.find(({ name }) => name === scene)?.importer.kind;
  if (scene === undefined || kind === 'scene') return [];
  try {
    const document: JsonDocument = new JsonDocument(CONFIG_FILE, configBytes(root));
    if (kind === undefined) {
      const scenes = sources.filter(({ importer }) => importer.kind === 'scene').map(({ name }) => name);
      document.reject(['scene'], 'asset-unknown', `there is no scene "${scene}".`, suggest(scene, scenes));
    }
    const remedy = `Name a .scene.json file${kind === 'map' ? ", or call loadScene() in the rules' start" : ''}.`;
    return document.reject(['scene'], 'scene-expected', `the ${kind} "${scene}" is not a scene.`, remedy);
  } catch (thrown) {
    return problemsOf(CONFIG_FILE, thrown);
  }
}
