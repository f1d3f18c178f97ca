import { Client, joinServer, listRooms } from '../../net/connection/index.ts';
import { ConditionedLink } from '../../net/transport/index.ts';
import { dial } from '../../net/transport/node/index.ts';
import { nodeClock } from '../../platform/clock/node.ts';
import type { Network } from '../online/index.ts';

export const network: Network = { Client, ConditionedLink, joinServer, listRooms, dial, clock: nodeClock };
