// Writes dist/schema.d.ts, the types of every route and schema, from the OpenAPI document.
import { copyFile, mkdir, rm, writeFile } from "node:fs/promises";
import openapiTS, { astToString, stringToAST } from "openapi-typescript";

/**
 * Lets a file be given as bytes too, and makes a download a Blob; the generator knows only text.
 * @param {object} schema
 */
function fileType(schema) {
    const isDownload = "format" in schema && schema.format === "binary";
    if (!isDownload && !("contentMediaType" in schema)) {
        return undefined;
    }
    const type = isDownload ? "Blob" : "string | Blob | ArrayBuffer | ArrayBufferView";
    const [alias] = stringToAST(`type File = ${type}`);
    return /** @type {import("typescript").TypeAliasDeclaration} */ (alias).type;
}

const types = await openapiTS(new URL("../openapi.json", import.meta.url), {
    // A member that has a default may be left out of a request.
    defaultNonNullable: false,
    transform: fileType,
});
const dist = new URL("dist/", import.meta.url);
await rm(dist, { recursive: true, force: true });
await mkdir(dist);
await writeFile(new URL("schema.d.ts", dist), astToString(types));
await copyFile(new URL("../../LICENSE", import.meta.url), new URL("LICENSE", dist));
