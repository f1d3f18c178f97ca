import type { CookResult } from '../../../cook/index.ts';
import type { EditorServer } from '../api.ts';
import { changeAssets, makeFolder } from './changes.ts';
import { detailsOf, listAssets } from './listing.ts';
import { ProjectFiles, type MentionMemo } from './project-files.ts';
import { Staging } from './staging.ts';
import { keepThumbnails } from './thumbnails.ts';

/** The Assets panel's side on the server. */
export function assetsService(server: EditorServer): void {
  const { root, master } = server;
  const memo: MentionMemo = new Map();
  /** The files are looked at and changed in one turn, so that no edit comes between. */
  async function withFiles<Result>(
    work: (files: ProjectFiles, cooked: CookResult) => Result,
  ): Promise<Result> {
    const cooked = await server.cooked();
    return work(new ProjectFiles(root, master, cooked.importers, memo), cooked);
  }

  server.answer('assets.list', () => withFiles(listAssets));
  server.answer('assets.details', (path) => withFiles((files, cooked) => detailsOf(files, cooked, path)));
  server.answer('assets.change', ({ change, agreed }) =>
    withFiles((files) => changeAssets(files, change, agreed)),
  );
  server.answer('assets.makeFolder', (path) => withFiles((files) => makeFolder(files, path)));
  server.answer('assets.stage', ({ upload, path, bytes }) => new Staging(root, upload).write(path, bytes));
  server.answer('assets.dropStaged', (upload) => new Staging(root, upload).drop());
  keepThumbnails(server);
}
