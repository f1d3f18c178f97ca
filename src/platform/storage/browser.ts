import type { Storage } from './index.ts';

const STORE = 'revisions';
const BY_KEY = 'key';

interface Row {
  readonly key: string;
  readonly bytes: Uint8Array<ArrayBuffer>;
}

/** One IndexedDB database for each project. Its transactions give the order, across tabs too. */
export function browserStorage(projectId: string): Storage {
  let connection: Promise<IDBDatabase> | undefined;
  const forget = (): void => void (connection = undefined);

  /** `work` makes the requests. Its result is read only when the whole transaction is complete. */
  async function transact<Result>(
    mode: IDBTransactionMode,
    work: (store: IDBObjectStore) => { readonly result: Result },
  ): Promise<Result> {
    let transaction: IDBTransaction;
    try {
      const database = await (connection ??= connect(`tickwright:${projectId}`, forget));
      transaction = database.transaction(STORE, mode, { durability: 'strict' });
    } catch (error) {
      forget();
      throw error;
    }
    const request = work(transaction.objectStore(STORE));
    return new Promise((resolve, reject) => {
      transaction.addEventListener('complete', () => resolve(request.result));
      transaction.addEventListener('abort', () => reject(transaction.error ?? new Error('It was aborted.')));
    });
  }

  return {
    persistent: true,
    async append(key, bytes) {
      const row: Row = { key, bytes: new Uint8Array(bytes) };
      const revision = await transact('readwrite', (store) => {
        const request = store.add(row);
        // Otherwise the commit waits for this page to hear of the request, and a closing page never does.
        store.transaction.commit();
        return request;
      });
      return String(revision);
    },
    keys: () =>
      transact('readonly', (store) => {
        const result: string[] = [];
        const request = store.index(BY_KEY).openKeyCursor(null, 'nextunique');
        request.addEventListener('success', () => {
          if (request.result) result.push(request.result.key as string);
          request.result?.continue();
        });
        return { result };
      }),
    async revisions(key) {
      return (await transact('readonly', (store) => store.index(BY_KEY).getAllKeys(key)))
        .map(String)
        .reverse();
    },
    async read(key, revision) {
      const row = await transact<Row | undefined>('readonly', (store) => store.get(Number(revision)));
      return row?.key === key ? row.bytes : undefined;
    },
    async discard(key, revision) {
      await transact('readwrite', (store) => {
        const request = store.index(BY_KEY).getAllKeys(key);
        request.addEventListener('success', () => {
          for (const id of request.result)
            if (revision === undefined || revision === String(id)) store.delete(id);
        });
        return request;
      });
    },
  };
}

function connect(name: string, onClose: () => void): Promise<IDBDatabase> {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open(name, 1);
    request.addEventListener('upgradeneeded', () => {
      request.result.createObjectStore(STORE, { autoIncrement: true }).createIndex(BY_KEY, 'key');
    });
    request.addEventListener('error', () => reject(request.error));
    request.addEventListener('success', () => {
      const database = request.result;
      database.addEventListener('close', onClose);
      database.addEventListener('versionchange', () => {
        database.close();
        onClose();
      });
      resolve(database);
    });
  });
}
