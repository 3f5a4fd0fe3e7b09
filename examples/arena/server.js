// The game server's network side: it serves the page, admits players and paces the frames.
import { once } from "node:events";
import { readdir, readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { WebSocketServer } from "ws";
import { Bot, playWithBots } from "./bot.js";
import { createGame } from "./game.js";

/** @import { Client } from "collided-client" */
/** @import { WebSocket } from "ws" */
/** @import { Game } from "./game.js" */
/** @import { Player } from "./public/messages.js" */

const FRAME_MILLISECONDS = 1000 / 30;
const MOST_MESSAGES_A_SECOND = 300;
const MOST_UNSENT_BYTES = 1 << 20;
const PUBLIC = new URL("public/", import.meta.url);
const THREE = process.env.THREE_JS || "/usr/share/javascript/three/three.module.js";
/** @type {Record<string, string>} */
const MEDIA_TYPES = { "": "text/html", ".css": "text/css", ".js": "text/javascript" };

async function createPageServer() {
    const files = new Map([["/three.js", await readFile(THREE)]]);
    for (const name of await readdir(PUBLIC)) {
        files.set(name === "index.html" ? "/" : `/${name}`, await readFile(new URL(name, PUBLIC)));
    }
    return createServer((request, response) => {
        const [path] = (request.url ?? "").split("?");
        const file = files.get(path);
        const type = (file && MEDIA_TYPES[extname(path)]) ?? "text/plain";
        response.writeHead(file ? 200 : 404, { "Content-Type": `${type}; charset=utf-8` });
        response.end(file ?? "There is no such page. The game is at /\n");
    });
}

/**
 * Only numbers are passed on, since JSON that collided cannot read would fail everyone's frame.
 * @type {(game: Game, player: Player, text: string) => void}
 */
function obey(game, player, text) {
    const { type, to, epoch, origin, direction, at } = JSON.parse(text);
    /** @param {unknown[]} given */
    const vector = (given) => [0, 1, 2].map((axis) => Number(given[axis]));
    if (type === "move") {
        game.move(player, vector(to), Number(epoch));
    } else if (type === "shot") {
        game.shoot(player, vector(origin), vector(direction), Number(at));
    }
}

/** @type {(game: Game, socket: WebSocket, id: string) => void} */
function admit(game, socket, id) {
    const player = game.join(id);
    let messages = 0;
    const meter = setInterval(() => (messages = 0), 1000);
    socket.send(JSON.stringify({ type: "welcome", player, level: game.level }));
    socket.on("message", (text) => {
        try {
            if (++messages <= MOST_MESSAGES_A_SECOND) {
                obey(game, player, String(text));
            }
        } catch {
            socket.close(1007, "That was no move or shot.");
        }
    });
    socket.on("error", () => socket.terminate());
    socket.on("close", () => {
        clearInterval(meter);
        game.leave(player);
    });
}

/** @type {(sockets: Set<WebSocket>, text: string) => void} */
function broadcast(sockets, text) {
    for (const socket of sockets) {
        if (socket.bufferedAmount > MOST_UNSENT_BYTES) {
            socket.terminate();
        } else {
            socket.send(text);
        }
    }
}

/** @type {(game: Game, bots: Bot[], sockets: Set<WebSocket>, signal: AbortSignal) => Promise<void>} */
async function playFrames(game, bots, sockets, signal) {
    const start = performance.now();
    const elapsed = () => performance.now() - start;
    while (!signal.aborted) {
        const due = elapsed() + FRAME_MILLISECONDS;
        broadcast(sockets, JSON.stringify(await playWithBots(game, bots, elapsed() / 1000)));
        await pause(Math.max(due - elapsed(), 0));
    }
}

/**
 * Serves the game on loopback until `signal` aborts.
 * @param {Client} collided
 * @param {{port: number, bots: number, signal: AbortSignal, onReady: (url: string) => void}} options
 */
export async function serveArena(collided, { port, bots: botCount, signal, onReady }) {
    const game = await createGame(
        collided,
        await readFile(new URL("../level.obj", import.meta.url)),
    );
    const bots = Array.from({ length: botCount }, (_, index) => new Bot(game, `bot ${index + 1}`));
    const pages = await createPageServer();
    await once(pages.listen(port, "127.0.0.1"), "listening");
    const lobby = new WebSocketServer({ server: pages, maxPayload: 1024 });
    let visitors = 0;
    lobby.on("connection", (socket) => admit(game, socket, `player ${++visitors}`));
    onReady(`http://127.0.0.1:${Object(pages.address()).port}/`);
    try {
        await playFrames(game, bots, lobby.clients, signal);
    } finally {
        lobby.clients.forEach((socket) => socket.terminate());
        pages.close();
        pages.closeAllConnections();
    }
}
