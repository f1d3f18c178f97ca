import type { ComponentType } from 'preact';
import type { Editor } from '../api.ts';

/** Shows one component in the inspector, in place of the rows from its schema. */
export interface Card {
  /** The component's name. */
  readonly component: string;
  readonly view: ComponentType<{ readonly editor: Editor; readonly paths: readonly string[] }>;
}
