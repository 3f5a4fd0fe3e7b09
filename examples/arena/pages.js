// Serves the page's files, with three.js and the client's WebAssembly core beside them.
import { readdir, readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname } from "node:path";

const PUBLIC = new URL("public/", import.meta.url);
const CLIENT = new URL("node_modules/collided-client/dist/", import.meta.url);
const THREE = process.env.THREE_JS || "/usr/share/javascript/three/three.module.js";
/** @type {Record<string, string>} */
const MEDIA_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".wasm": "application/wasm",
};

/** @type {(files: Map<string, Buffer>, path: string, folder: URL) => Promise<void>} */
async function addFolder(files, path, folder) {
    for (const entry of await readdir(folder, { withFileTypes: true })) {
        if (entry.isDirectory()) {
            await addFolder(files, `${path}${entry.name}/`, new URL(`${entry.name}/`, folder));
        } else {
            files.set(path + entry.name, await readFile(new URL(entry.name, folder)));
        }
    }
}

export async function createPageServer() {
    const files = new Map([["/three.js", await readFile(THREE)]]);
    await addFolder(files, "/", PUBLIC);
    await addFolder(files, "/client/", CLIENT);
    return createServer((request, response) => {
        const [asked] = (request.url ?? "").split("?");
        const path = asked === "/" ? "/index.html" : asked;
        const file = files.get(path);
        const type = (file && MEDIA_TYPES[extname(path)]) ?? "text/plain";
        response.writeHead(file ? 200 : 404, { "Content-Type": type });
        response.end(file ?? "There is no such page. The game is at /\n");
    });
}
