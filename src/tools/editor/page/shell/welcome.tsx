import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { assetNameOf } from '../../../authoring/index.ts';
import { Button, Empty } from '../widgets/index.ts';
import { kindOfFile } from './file-names.ts';
import type { Shell } from './shell.ts';

const MOST_OFFERED = 8;

/** Covers the viewport while it has nothing to show, and says why. */
export function Welcome({ shell }: { shell: Shell }): VNode | null {
  const { editor } = shell;
  if (editor.source.value || editor.play.state.value !== 'stopped') return null;
  return (
    <div class="welcome">
      <Reason shell={shell} />
    </div>
  );
}

function Reason({ shell }: { shell: Shell }): VNode {
  const { editor } = shell;
  void editor.revision.value;
  const shown = editor.workspace.get(editor.document.value ?? '');
  const [trouble] = editor.troubles.value;
  if (shown?.kind === 'broken')
    return (
      <Empty icon="error" title={`${shown.path} can't be read`}>
        {shown.problems.slice(0, 3).map(({ problem, remedy }) => (
          <p>{`${problem} ${remedy}`}</p>
        ))}
        <p>It opens as soon as it is mended on disk.</p>
      </Empty>
    );
  if (trouble && !editor.project.value)
    return (
      <Empty icon="error" title="The game can't be loaded">
        <p>The scene appears as soon as this is mended. Nothing in it is lost meanwhile.</p>
        <pre>{[trouble.at, trouble.message, trouble.excerpt].filter(Boolean).join('\n')}</pre>
      </Empty>
    );
  if (!shell.isReady.value)
    return <Empty title={shell.line.value === 'lost' ? 'Waiting for the server' : 'Loading…'} />;
  if (shown)
    return (
      <Empty icon="error" title={`${shown.path} can't be shown`}>
        The console says why.
      </Empty>
    );
  return <NoDocument shell={shell} />;
}

function NoDocument({ shell: { editor } }: { shell: Shell }): VNode | null {
  const [files, setFiles] = useState<readonly string[]>();
  useEffect(
    () => void editor.server.call('project.documents').then(setFiles, () => setFiles([])),
    [editor.project.value],
  );
  if (!files) return null;
  const scenes = files.filter((path) => kindOfFile(path) === 'scene');
  const offered = [...new Set([...scenes, ...files])].slice(0, MOST_OFFERED);
  return (
    <Empty icon="scene" title={scenes.length > 0 ? 'No scene is open' : 'This project has no scene yet'}>
      <p>
        A scene is a file of entities that you arrange here. The game can also be played as it is, with what
        its rules spawn.
      </p>
      <Button variant="primary" icon="add" onClick={() => editor.run('file.newScene')}>
        Create a scene
      </Button>
      <div class="welcome-files">
        {offered.map((path) => (
          <Button
            variant="quiet"
            icon={kindOfFile(path)}
            onClick={() => editor.open(path).catch(editor.report)}
          >
            {assetNameOf(path)}
          </Button>
        ))}
      </div>
    </Empty>
  );
}
