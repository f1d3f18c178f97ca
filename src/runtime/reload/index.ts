export { Declarations } from './declarations.ts';
export { Journal } from './journal.ts';
export { LiveContent } from './live-content.ts';
export { LiveLibrary } from './live-library.ts';
export { FeedByName, worldByName } from './by-name.ts';
export { changedAssets } from './changes.ts';
export type { Edit, Place, Trouble } from './messages.ts';
