/** What the manifest says of every asset. Files are cooked ones, whose names hold a hash of their bytes. */
export interface BaseEntry {
  /** What the view loads. It can't affect play. */
  readonly file?: string;
  /** JSON that the rules can read. It is part of the fingerprint. */
  readonly data?: string;
  /** The names of assets that are loaded with this one. */
  readonly needs?: readonly string[];
  /** The components that `data` names, so that a build keeps those of the engine. */
  readonly components?: readonly string[];
  /** Which of `transmission`, `iridescence` and `anisotropy` its materials have, so that a build draws them. */
  readonly finishes?: readonly string[];
  /** Unset, it is loaded before the game starts. */
  readonly bundle?: string;
}
