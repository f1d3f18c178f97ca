import { keyframes, type Edit, type Preview } from '../../../authoring/index.ts';
import { latestVersion, MIGRATIONS } from '../../../scene-files/index.ts';
import type { Command, Editor, Plugin } from '../api.ts';
import { assetNameProblem, createAsset, freeAssetName } from '../new-asset.ts';
import { Animating } from './animating.ts';
import css from './keyframes.css?inline';
import { KeyframesPanel } from './panel.tsx';

/** In seconds. */
const NUDGE = 0.05;

export const keyframesPlugin: Plugin = (editor) => {
  const animating = new Animating(editor);
  editor.addStyles(css);
  editor.addCard({
    component: 'KeyframePlayer',
    view: ({ rows }) => rows('keyframes', 'time', 'speed', 'loop', 'ended'),
  });
  editor.addPanel({
    id: 'keyframes',
    title: 'Keyframes',
    icon: 'keyframe',
    component: ({ visible }) => <KeyframesPanel animating={animating} visible={visible} />,
  });
  editor.addCommand({
    id: 'keyframes.new',
    title: 'New keyframes…',
    icon: 'keyframe',
    menu: 'Entity',
    group: 'tracks',
    enabled: () => !!editor.preview.value && editor.selection.value.length > 0 && !editor.viewport.game.value,
    run: () => createKeyframes(editor),
  });

  // They hold their keys even with no key selected, so that Delete here never deletes the entity.
  const add = (
    id: string,
    title: string,
    shortcut: Command['shortcut'],
    run: (data: NonNullable<typeof animating.subject>['data']) => void,
    panels = ['keyframes'],
  ): void =>
    void editor.addCommand({
      id: `keyframes.${id}`,
      title: `Keyframes: ${title}`,
      shortcut,
      panels,
      enabled: () => animating.subject !== undefined,
      run: () => run(animating.subject!.data),
    });
  add('play', 'Preview', 'Space', () => (animating.isPlaying.value = !animating.isPlaying.peek()));
  add('key', 'Key all tracks', 'K', ({ tracks }) => animating.key([...tracks.keys()]), [
    'keyframes',
    'viewport',
  ]);
  add('delete', 'Delete the selected keys', ['Delete', 'Backspace'], (data) =>
    animating.change('Delete keys', { data: keyframes.withoutItems(data, animating.spots), spots: [] }),
  );
  add('all', 'Select all keys', 'Mod+A', (data) =>
    animating.choose(
      keyframes
        .lanesOf(data)
        .flatMap((lane) => keyframes.itemsIn(data, lane).map((_, index) => ({ lane, index }))),
    ),
  );
  add('copy', 'Copy the selected keys to the playhead', 'Mod+D', (data) => {
    const items = animating.spots.map(
      ({ lane, index }) => [lane, keyframes.itemsIn(data, lane)[index]!] as const,
    );
    const by = animating.time.peek() - keyframes.firstTimeOf(items.map(([, item]) => item));
    const copies = items.map(
      ([lane, item]) => [lane, { ...item, time: keyframes.roundedTime(item.time + by) }] as const,
    );
    animating.change('Copy keys', keyframes.withItems(data, copies));
  });
  for (const [id, key, seconds] of [
    ['earlier', 'ArrowLeft', -NUDGE],
    ['later', 'ArrowRight', NUDGE],
  ] as const)
    add(id, `Move the selected keys ${id}`, `Alt+${key}`, (data) =>
      animating.change('Move keys', keyframes.withMoved(data, animating.spots, seconds)),
    );
};

async function createKeyframes(editor: Editor): Promise<void> {
  const id = editor.selection.peek().at(-1)!;
  const label = editor.preview.peek()!.labelOf(id);
  const name = await editor.prompt({
    title: `New keyframes for ${label}`,
    label: 'Name',
    value: freeAssetName(editor, `${label.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, '-')}-keys`),
    action: 'Create',
    check: (text) => assetNameProblem(editor, text),
  });
  if (name === undefined) return;
  const step = `New keyframes ${name}`;
  const text = `{\n  "version": ${latestVersion(MIGRATIONS.keyframes)},\n  "tracks": []\n}\n`;
  const use = ({ path: file }: Preview): Edit => ({
    name: step,
    operations: [{ op: 'set', file, id, path: ['KeyframePlayer', 'keyframes'], value: name }],
  });
  if (await createAsset(editor, { step, name, file: `content/${name}.keyframes.json`, text, use }))
    editor.showPanel('keyframes');
}
