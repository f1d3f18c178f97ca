import type { Complaint } from '../../../core/formats/index.ts';
import type { EditEvent, WorkspaceEvent, WorkspaceSnapshot } from '../events.ts';
import type { Choice } from '../workspace.ts';

export type Request =
  | { readonly type: 'join' }
  | { readonly type: 'edit'; readonly event: EditEvent }
  | { readonly type: 'open' | 'revert'; readonly file: string }
  | { readonly type: 'save'; readonly files?: readonly string[] }
  | { readonly type: 'resolve'; readonly file: string; readonly choice: Choice };

/** Plain JSON. Messages must arrive in order, but the line may drop at any point. */
export type ReplicaMessage = Request & { readonly request: number };

export type MasterMessage =
  | { readonly type: 'snapshot'; readonly snapshot: WorkspaceSnapshot }
  | { readonly type: 'event'; readonly event: WorkspaceEvent }
  /** It follows the events that the request led to. */
  | { readonly type: 'answer'; readonly request: number; readonly refusal?: Complaint };
