export { Channel } from './channel.ts';
export type { ChannelOptions, ChannelStats } from './channel.ts';
export { ConditionedLink } from './conditioned-link.ts';
export type { Conditions } from './conditions.ts';
export { ENDED, MAX_PACKET_BYTES } from './link.ts';
export type { Dial, DialOptions, IceServer, Link, LinkKind } from './link.ts';
export { memoryLink } from './memory-link.ts';
export type { MemoryLink, MemoryLinkOptions } from './memory-link.ts';
export { MAX_PAYLOAD_BYTES } from './packet.ts';
