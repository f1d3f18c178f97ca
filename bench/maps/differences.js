export const UNLIKE = {};
export const DIFFERENCES = {};
