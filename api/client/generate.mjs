// Writes dist/schema.d.ts, the types of every route and schema, from the OpenAPI document.
import { copyFile, mkdir, rm, writeFile } from "node:fs/promises";
import openapiTS, { astToString, stringToAST } from "openapi-typescript";

/**
 * Lets a file be given as bytes too; the generator would allow only text.
 * @param {object} schema
 */
function fileType(schema) {
    if (!("contentMediaType" in schema)) {
        return undefined;
    }
    const [alias] = stringToAST("type File = string | Blob | ArrayBuffer | ArrayBufferView");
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
