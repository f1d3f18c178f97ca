import { content } from '#content';

/** In the order of play. Each has its title in a property of the map. */
export const LEVELS = [content.levels.meadow, content.levels.hollow, content.levels.summit];
