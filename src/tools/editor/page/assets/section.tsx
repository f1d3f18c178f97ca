import type { ComponentChildren, VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import type { OpenDocument } from '../../../authoring/index.ts';
import type { Editor } from '../api.ts';
import { Icon } from '../widgets/index.ts';

export function Section({ title, children }: { title: string; children: ComponentChildren }): VNode {
  return (
    <details class="asset-section" open>
      <summary class="row">
        <Icon name="down" size={12} />
        {title}
      </summary>
      {children}
    </details>
  );
}

/** Has the workspace hold a file, and follows it. One that has just gone stays undefined. */
export function useDocument(editor: Editor, path: string | undefined): OpenDocument | undefined {
  void editor.revision.value;
  const document = path === undefined ? undefined : editor.workspace.get(path);
  useEffect(() => void (path !== undefined && !document && editor.load(path).catch(() => {})), [path]);
  return document;
}
