/** A convex piece of ground. Its numbers are those of vertices. */
export interface NavPolygonData {
  /** Clockwise from above. Two polygons are neighbours if they share an edge's two vertices. */
  readonly corners: readonly number[];
  /** Of crossing a metre of it: 1 or more. */
  readonly cost: number;
  /** Triangles that cover it and give its heights, three vertices to each, clockwise too. */
  readonly floor: readonly number[];
}

/** What `bake` makes. */
export interface BakedNavMesh {
  /** A hash of the settings and the triangles that it was made from. It is empty before the first bake. */
  readonly source: string;
  /** x, y and z, in the world. */
  readonly vertices: readonly (readonly number[])[];
  readonly polygons: readonly NavPolygonData[];
}

/** What the author wrote, with the defaults filled in. Lengths are in metres, and the slope is in radians. */
export interface NavMeshSettings {
  readonly scene: string;
  readonly from: 'meshes' | 'colliders' | 'both';
  readonly radius: number;
  readonly height: number;
  readonly maxSlope: number;
  readonly stepHeight: number;
  readonly cellSize: number;
  readonly cellHeight: number;
  readonly minArea: number;
}

/** A cooked navigation mesh. */
export interface NavMeshData extends BakedNavMesh {
  readonly settings: NavMeshSettings;
}
