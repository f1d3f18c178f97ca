import type { RoomInfo } from '../../../sim/authority/index.ts';
import { requireServer } from '../../online/index.ts';
import { loadNetwork, markedServer } from './page-lobby.ts';

/** A server's public rooms, for a page that has no game mounted yet. By default it asks the server that gave the page. */
export async function listRooms(server: string | undefined = markedServer()): Promise<readonly RoomInfo[]> {
  return (await loadNetwork()).listRooms(requireServer(server));
}
