// Writes the WebAssembly module as an ES module, which loads wherever the rest of the package does.
//
//     node embed.mjs local.wasm dist/local/binary.js
import { readFile, writeFile } from "node:fs/promises";
import { gzipSync } from "node:zlib";

const [source, target] = process.argv.slice(2);
const packed = gzipSync(await readFile(source), { level: 9 }).toString("base64");
await writeFile(target, `export default "${packed}";\n`);
