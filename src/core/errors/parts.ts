// The optional parts of the engine. Each is on here, and a build that ships turns off those that its game can't reach,
// so that the bundler drops what they guard. Import them from `#mode`. tools/cook/uses.ts has the signs of each.

/** Sprites, shapes, 2D cameras, bars beside the screen, and whatever features draw among them. */
export const USES_2D: boolean = true;
/** What 2D lights and `postProcess2` need of the 2D renderer. */
export const USES_EFFECTS2: boolean = true;
/** Point and spot lights. */
export const USES_LAMPS: boolean = true;
export const USES_AREA_LIGHTS: boolean = true;
/** Materials that transmit light, or are iridescent or anisotropic. */
export const USES_FINISHES: boolean = true;
/** With their skins, morphs and clips. */
export const USES_MODELS: boolean = true;
/** Models that were cooked from height maps. */
export const USES_TERRAIN: boolean = true;
/** The game's own images, as materials' maps. */
export const USES_IMAGES: boolean = true;
/** Maps of any origin: images, models and cameras' pictures. */
export const USES_MAPS: boolean = true;
/** The budgets for GPU memory and uploads, and levels of detail in the pool. */
export const USES_RESIDENCY: boolean = true;
/** Choosing levels of detail, and leaving out what is tiny. */
export const USES_DETAIL: boolean = true;
export const USES_CUSTOM_MATERIALS: boolean = true;
export const USES_PANORAMAS: boolean = true;
export const USES_BLOOM: boolean = true;
/** A game's own passes, with the frame graph's timings, which only they can ask for. */
export const USES_PASSES: boolean = true;
/** What view/effects and guests need of the mesh renderer. */
export const USES_EFFECTS: boolean = true;
/** Quality tiers and the resolution scale. */
export const USES_QUALITY: boolean = true;
export const USES_STENCIL: boolean = true;
export const USES_PICK3: boolean = true;
export const USES_OVERRIDE3: boolean = true;
export const USES_DEBUG3: boolean = true;
/** The bindings through which devices drive the rules' actions. */
export const USES_ACTIONS: boolean = true;
/** Noting what a derived value reads. */
export const USES_DERIVED: boolean = true;
/** References that are cleared when their entity goes. */
export const USES_CLEARED: boolean = true;
/** Telling 2D collision of each number that is set. Without it, its queries are only slower. */
export const USES_COLLISION: boolean = true;
/** Loading bundles in play, and the budget for decoding their files. */
export const USES_BUNDLES: boolean = true;
/** Workers, for a game that declares jobs. */
export const USES_JOBS: boolean = true;
/** Whatever only a game whose rules use `online(…)` needs. */
export const USES_ONLINE: boolean = true;
