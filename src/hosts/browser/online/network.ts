// All of the network's code that a page needs. It is a chunk of its own, so nothing may import this statically.

import { Client, joinServer, listRooms } from '../../../net/connection/index.ts';
import { dial } from '../../../net/transport/browser/index.ts';
import { ConditionedLink } from '../../../net/transport/index.ts';
import { browserClock } from '../../../platform/clock/browser.ts';
import type { Network } from '../../online/index.ts';

export { networkPanels } from './show-network.ts';

export const network: Network = {
  Client,
  ConditionedLink,
  joinServer,
  listRooms,
  dial,
  clock: browserClock(),
};
