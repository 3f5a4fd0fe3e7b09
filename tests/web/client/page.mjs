// A site on an origin of its own, whose pages load the installed client without a bundler.
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { join } from "node:path";

const IMPORTS = {
    "collided-client": "/collided-client/dist/index.js",
    "eventsource-parser": "/eventsource-parser/dist/index.js",
    "openapi-fetch": "/openapi-fetch/dist/index.mjs",
};
const MESSAGEPACK_IMPORTS = {
    ...IMPORTS,
    "@msgpack/msgpack": "/@msgpack/msgpack/dist.esm/index.mjs",
};

/** @type {Record<string, object>} */
const OTHER_IMPORTS = {
    "/msgpack": MESSAGEPACK_IMPORTS,
    "/local": { "collided-client/local": "/collided-client/dist/local/index.js" },
};

/**
 * A page can find only the packages that it is meant to need.
 * @param {string} path
 */
function pageAt(path) {
    const imports = OTHER_IMPORTS[path] ?? IMPORTS;
    return `<!doctype html><script type="importmap">${JSON.stringify({ imports })}</script>`;
}

/** @param {string} project */
export async function startSite(project) {
    const site = createServer(async (request, response) => {
        const { pathname } = new URL(request.url ?? "", "http://localhost");
        const script = await readFile(join(project, "node_modules", pathname)).catch(() => null);
        response.setHeader("Content-Type", script ? "text/javascript" : "text/html");
        response.end(script ?? pageAt(pathname));
    });
    await once(site.listen(0, "127.0.0.1"), "listening");
    const url = `http://127.0.0.1:${Object(site.address()).port}`;
    const stop = () => {
        site.close();
        site.closeAllConnections();
    };
    return { url, stop };
}
