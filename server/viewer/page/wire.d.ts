// The parts of the server's requests and replies that the viewer uses.

export type Vector = number[] | { x: number; y: number; z?: number; w?: number };

export interface Pose {
    position?: Vector | null;
    rotation?: Vector | null;
    angle?: number | null;
}

export interface Geometry {
    vertices?: Vector[] | number[];
    triangles?: number[][] | number[];
    heights?: (number | null)[][];
    spacing?: Vector;
    thinned_from?: number[];
}

export interface Shape extends Pose, Geometry {
    type: string;
    name?: string;
    radius?: number;
    height?: number;
    half_extents?: Vector;
    min?: Vector;
    max?: Vector;
    points?: Vector[];
    normal?: Vector;
    offset?: number;
    mesh?: string;
    shapes?: Shape[];
    copies?: number[][];
    scale?: Vector | number;
    cells?: (number | boolean)[][];
    size?: Vector;
}

export interface Problem {
    code: string;
    detail: string;
    pointer?: string;
}

/** Which piece of a shape was met. */
export interface Piece {
    part?: string;
    node?: string;
    material?: string;
    triangle?: number;
    segment?: number;
    cell?: number[];
    back?: boolean;
}

/** What a query may answer. Which members are there depends on the query, and on `hit`. */
export interface Answer extends Piece {
    hit: boolean;
    overlap: boolean;
    touching: boolean;
    inside: boolean;
    started_overlapping: boolean;
    distance: number | null;
    fraction: number;
    time: number;
    kind: string;
    area: number | null;
    points: number[][];
    point: number[] | null;
    point_a: number[];
    point_b: number[];
    normal: number[] | null;
    normal_a: number[];
    normal_b: number[];
    body?: string;
}

export interface Body extends Pose {
    id: string;
    shape: Shape;
    layer: string;
    trigger: boolean | string[];
    epoch: number;
    hitboxes?: Shape | null;
    hitbox_poses?: number[][] | null;
    mover?: { enforce: boolean } | null;
}

export interface World {
    instance: string;
    dimensions: number;
    gravity: number[];
    units_per_metre?: number;
    tick: number;
    time: number;
    max_rewind: number;
    bodies: Body[];
}

export interface WorldSummary extends Omit<World, "bodies"> {
    name: string;
    body_count: number;
    recording?: string | null;
}

export interface Skipped {
    what: string;
    why: string;
    count: number;
}

export interface MeshSummary {
    name: string;
    triangles: number;
    skipped: Skipped[];
}

export interface MapSummary extends WorldSummary {
    markers: unknown[];
    skipped: Skipped[];
}

export interface Trajectory extends Answer {
    position: number[];
    resting: boolean;
    bounces: { time: number; position: number[]; point: number[] }[];
}

/** One with an `error` has only `accepted` and `reason` too, and maybe `body` or `shooter`. */
interface Verdict {
    accepted: boolean;
    reason: string | null;
    error?: Problem;
}

export interface Move extends Verdict {
    body: string;
    position: number[];
    to?: number[];
    via?: number[][];
    blocker: string | null;
    excess: number;
}

export interface Shot extends Verdict, Answer {
    shooter: string;
    origin: number[];
    direction: number[];
    max_distance: number | null;
    target: string | null;
    at: number;
    clamped: boolean;
    miss_distance: number | null;
    hits?: Answer[];
    evidence?: (Pose & Pick<Body, "hitbox_poses"> & { body: string }) | null;
}

/** It has only the members for its reason. */
export interface Evidence extends Piece, Pick<Answer, "point" | "normal" | "body"> {
    allowance: string;
    had: number;
    needed: number;
    footing: number[];
    time: number;
    limit: number | null;
}

export interface RefusedMove extends Move {
    from: number[];
    to: number[];
    late: boolean;
    evidence: Evidence;
}

export type Refusal = (RefusedMove | Shot) & { tick: number; time: number };

export interface MoverConduct {
    body: string;
    claims: number;
    refused: { too_fast: number; blocked: number; airborne: number };
    late: number;
    shots: number;
    refused_shots: number;
    recent: Refusal[];
}

export interface TriggerEvent {
    type: string;
    trigger: string;
    body: string;
}

export interface Tick {
    tick: number;
    time: number;
    upsert: Body[];
    remove: string[];
    moves: Move[];
    shots: Shot[];
    events: TriggerEvent[];
}
