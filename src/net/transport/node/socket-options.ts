import { MAX_SIGNAL_BYTES } from '../signals.ts';

/** For `ws`, at both ends. Packed bits don't compress, and an end that won't answer a close isn't waited for. */
export const SOCKET_OPTIONS = {
  maxPayload: MAX_SIGNAL_BYTES,
  perMessageDeflate: false,
  closeTimeout: 2000,
} as const;
