// What passes between the game server and a browser, as JSON over a WebSocket.
import type { Schemas } from "collided-client";
import type { Vector } from "./vector.js";

/** The world without players, and the geometry of its meshes. */
export interface Level {
    world: Schemas["World"];
    meshes: Record<string, { vertices: Vector[]; triangles: number[][] }>;
}

export interface Thing {
    id: string;
    position: Vector;
}

/** What those who see a player are told of it. */
export interface Figure extends Thing {
    health: number;
    spawnEpoch: number;
}

export interface You extends Figure {
    /** Rises whenever the server puts the player somewhere: a correction or a respawn. */
    epoch: number;
}

/** What everyone is told of a player. */
export interface Score {
    id: string;
    hits: number;
    /** Refused moves that no stall explains. */
    offences: number;
}

/** All that the server knows of a player. It is never sent whole. */
export interface Player extends You, Score {
    lastShot: number | null;
    nextThrow: number;
}

export type News =
    | { type: "correction"; reason: string; late: boolean }
    | { type: "refusal"; reason: string }
    /** `rewind` is how many seconds in the past a shot was tested. A blast has none. */
    | { type: "hit"; attacker: string; victim: string; rewind?: number }
    | { type: "tracer"; from: Vector; to: Vector; hit: boolean }
    | { type: "blast"; position: Vector };

export interface Frame {
    type: "frame";
    time: number;
    you: You;
    others: Figure[];
    grenades: Thing[];
    scores: Score[];
    news: News[];
}

export interface Welcome {
    type: "welcome";
    id: string;
    level: Level;
    /** The world's address in collided's viewer, if players may know it. */
    viewer?: string;
}

export type ServerMessage = Welcome | Frame;

export type PlayerMessage =
    | { type: "move"; to: Vector; epoch: number }
    | { type: "shot"; origin: Vector; direction: Vector; at: number }
    | { type: "throw"; target: Vector };
