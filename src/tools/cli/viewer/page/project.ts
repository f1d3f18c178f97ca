import type { Project } from '../../../../runtime/game/index.ts';
import * as appearance from '../../../../sim/appearance/index.ts';
import { Collider3 } from '../../../../sim/physics/index.ts';
import { spawnPrefab } from '../../../../sim/scene/index.ts';
import { rules, type Rules } from '../../../../sim/simulation/index.ts';
import type { View } from '../../../../view/screens/index.ts';
import { EXHIBIT_FILE, FILES_FOLDER, type Exhibit } from '../exhibit.ts';
import { imageView } from './image-view.ts';
import { mapView, type Showing } from '../../../exhibit/index.ts';
import { solidView } from './solid-view.ts';

const VIEWS = { model: solidView, environment: solidView, image: imageView, map: mapView };

export async function fetchExhibit(): Promise<Exhibit> {
  return (await fetch(EXHIBIT_FILE)).json();
}

/** A game with no rules, whose view shows the exhibit. */
export function projectOf(
  exhibit: Exhibit,
  showing: Showing = { choices: exhibit.choices },
): Project<Rules, View> & { readonly components: unknown } {
  const { title, manifest, data, subject } = exhibit;
  const files = Object.values(manifest.assets).flatMap(({ file }) =>
    file ? [[file, `${FILES_FOLDER}/${file}`]] : [],
  );
  return {
    id: 'viewer',
    name: title,
    tickRate: 60,
    fingerprint: '',
    rules: rules({}),
    // A model names components only in text, so a bundler would drop them unless something held them.
    components: [appearance, Collider3],
    spawnPrefab,
    manifest,
    data,
    files: Object.fromEntries(files),
    view: async () => VIEWS[subject.kind](exhibit, showing),
  };
}
