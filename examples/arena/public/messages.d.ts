// What passes between the game server and a browser, as JSON over a WebSocket.
import type { Level } from "./movement.js";
import type { Vector } from "./vector.js";

export interface Player {
    id: string;
    position: Vector;
    /** Rises whenever the server puts the player somewhere: a correction or a respawn. */
    epoch: number;
    spawnEpoch: number;
    health: number;
    hits: number;
    corrections: number;
    lastShot: number | null;
}

export interface Correction {
    id: string;
    reason: string;
}

export interface Tracer {
    shooter: string;
    from: Vector;
    to: Vector;
    victim?: string;
    /** How many seconds in the past the shot was tested. */
    rewind: number;
}

export interface Frame {
    type: "frame";
    time: number;
    players: Player[];
    corrections: Correction[];
    tracers: Tracer[];
}

export interface Welcome {
    type: "welcome";
    player: Player;
    level: Level;
}

export type ServerMessage = Welcome | Frame;

export type PlayerMessage =
    | { type: "move"; to: Vector; epoch: number }
    | { type: "shot"; origin: Vector; direction: Vector; at: number };
