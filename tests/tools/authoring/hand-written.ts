import { canonicalText } from '../../../src/tools/authoring/index.ts';

export const CAVE = 'content/cave.scene.json';

/** As a person might leave it. */
export const COMMENTED = `// The first cave.
{
  "version": 1, /* never mind */
  "entities": [ // in the order of play
    // The way out.
    { "id": "door", "name": "door", "Transform2": { "x": 3.0, "y": 1e0 } }, // stays shut
    { "id": "hinge", "parent": "door", "Rusty": { /* very */ } },
    { "id": "lever", "Lever": { "opens": "pin", "pull": { "notches": [ 1,2 , 3 ] } } } ,

    /* Listed late,
       on purpose. */
    { "id": "pin", "parent": "hinge", "name": "\\u0070in" },
    {
      "prefab": "bat", // asleep
      "id": "bat",
      "overrides": { "wing": { "Transform2": { "x": 1, }, "Rusty": null } },
      "Gone": { "speed": 7.50 } // its code is on another branch
    },
  ],
}`;

const ENTITIES = [
  { id: 'b', name: 'door', Transform2: { x: 3 } },
  { id: 'd', parent: 'b', Lever: { opens: 'b' } },
  { id: 'k', prefab: 'bat', overrides: { wing: { Transform2: { y: 2 } } } },
];

export const SCENES = {
  canonical: canonicalText('scene', { entities: ENTITIES }),
  commented: COMMENTED,
  'from Windows': `\uFEFF${COMMENTED.replaceAll('\n', '\r\n')}\r\n`,
  minified: JSON.stringify({ entities: ENTITIES, version: 1 }),
  tabbed: JSON.stringify({ version: 1, entities: ENTITIES }, null, '\t'),
  'comma-first': `{ "version": 1\n, "entities":\n  [ ${ENTITIES.map((one) => JSON.stringify(one)).join(' // so\n  , ')}\n  ]\n}\n`,
  empty: '{ "version": 1 }',
};

/** The lines that only the first text has, and those that only the second has. */
export function changedLines(before, after) {
  const [old, fresh] = [before.split('\n'), after.split('\n')];
  while (old.length > 0 && old[0] === fresh[0]) [old, fresh].forEach((lines) => lines.shift());
  while (old.length > 0 && old.at(-1) === fresh.at(-1)) [old, fresh].forEach((lines) => lines.pop());
  return [old, fresh];
}
