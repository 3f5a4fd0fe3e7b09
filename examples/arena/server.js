// The game server's network side: it admits players and paces the frames.
import { once } from "node:events";
import { setTimeout as pause } from "node:timers/promises";
import { WebSocketServer } from "ws";
import { Bot } from "./bot.js";
import { Game } from "./game.js";
import { createLevel, WORLD } from "./level.js";
import { createPageServer } from "./pages.js";
import { createLocalWorld } from "./public/movement.js";

/** @import { Client } from "collided-client" */
/** @import { WebSocket } from "ws" */
/** @import { Player, ServerMessage } from "./public/messages.js" */

const FRAME_MILLISECONDS = 1000 / 30;
const MOST_MESSAGES_A_SECOND = 100;
/** So that the backlog of a stall is not cut short. */
const MOST_MESSAGES_AT_ONCE = 1000;
const MOST_UNSENT_BYTES = 1 << 20;

/**
 * Only numbers are passed on, since JSON that collided cannot read would fail everyone's frame.
 * @type {(game: Game, player: Player, text: string) => void}
 */
function obey(game, player, text) {
    const { type, to, epoch, origin, direction, at, target } = JSON.parse(text);
    /** @param {unknown[]} given */
    const vector = (given) => [0, 1, 2].map((axis) => Number(given[axis]));
    if (type === "move") {
        game.move(player, vector(to), Number(epoch));
    } else if (type === "shot") {
        game.shoot(player, vector(origin), vector(direction), Number(at));
    } else if (type === "throw") {
        game.grenades.throw(player, vector(target));
    }
}

/** Gives a function that says whether one more message is within a player's rate. */
function createMeter() {
    let allowance = MOST_MESSAGES_AT_ONCE;
    let filledAt = performance.now();
    return () => {
        const earned = ((performance.now() - filledAt) / 1000) * MOST_MESSAGES_A_SECOND;
        filledAt = performance.now();
        allowance = Math.min(allowance + earned, MOST_MESSAGES_AT_ONCE);
        const isAllowed = allowance >= 1;
        allowance -= isAllowed ? 1 : 0;
        return isAllowed;
    };
}

/** @type {(game: Game, sockets: Map<string, WebSocket>, socket: WebSocket, id: string) => void} */
function admit(game, sockets, socket, id) {
    const player = game.join(id);
    const isWithinRate = createMeter();
    game.sight.addViewer(id);
    sockets.set(id, socket);
    socket.on("message", (text) => {
        try {
            if (isWithinRate()) {
                obey(game, player, String(text));
            }
        } catch {
            socket.close(1007, "That was no move, shot or throw.");
        }
    });
    socket.on("error", () => socket.terminate());
    socket.on("close", () => {
        sockets.delete(id);
        game.leave(player);
    });
}

/** @type {(socket: WebSocket | undefined, message: ServerMessage) => void} */
function send(socket, message) {
    if (socket && socket.bufferedAmount > MOST_UNSENT_BYTES) {
        socket.terminate();
    } else {
        socket?.send(JSON.stringify(message));
    }
}

/** @type {(game: Game, bots: Bot[], sockets: Map<string, WebSocket>, signal: AbortSignal) => Promise<void>} */
async function playFrames(game, bots, sockets, signal) {
    const start = performance.now();
    const elapsed = () => performance.now() - start;
    while (!signal.aborted) {
        const began = elapsed();
        bots.forEach((bot) => bot.playUntil(began / 1000));
        const frames = await game.play(began / 1000);
        frames.forEach((frame, id) => send(sockets.get(id), frame));
        await pause(Math.max(began + FRAME_MILLISECONDS - elapsed(), 0));
    }
}

/**
 * Serves the game on loopback until `signal` aborts.
 * @param {Client} collided
 * @param {object} options
 * @param {number} options.port
 * @param {number} options.bots
 * @param {string} [options.viewerUrl] collided's address, for a link to its viewer. That shows
 *     hidden players too, so leave it out where players are not trusted, and give collided a token.
 * @param {AbortSignal} options.signal
 * @param {(url: string) => void} options.onReady
 */
export async function serveArena(collided, { port, bots: botCount, viewerUrl, signal, onReady }) {
    const level = await createLevel(collided);
    const game = new Game(collided, level);
    const world = await createLocalWorld(level);
    const bots = Array.from(
        { length: botCount },
        (_, index) => new Bot(game, world, `bot ${index + 1}`),
    );
    const viewer = viewerUrl && `${viewerUrl}/#worlds/${WORLD}`;
    const pages = await createPageServer();
    await once(pages.listen(port, "127.0.0.1"), "listening");
    const lobby = new WebSocketServer({ server: pages, maxPayload: 1024 });
    /** @type {Map<string, WebSocket>} */
    const sockets = new Map();
    let visitors = 0;
    lobby.on("connection", (socket) => {
        const id = `player ${++visitors}`;
        send(socket, { type: "welcome", id, level, viewer });
        admit(game, sockets, socket, id);
    });
    onReady(`http://127.0.0.1:${Object(pages.address()).port}/`);
    try {
        await playFrames(game, bots, sockets, signal);
    } finally {
        sockets.forEach((socket) => socket.terminate());
        pages.close();
        pages.closeAllConnections();
        world.close();
    }
}
