import { entity, resource } from 'tickwright';

/** The player. It lives on one machine, which its circuit serves before any other. */
export const Core = resource('Core', { host: entity({ cleared: true }) });
