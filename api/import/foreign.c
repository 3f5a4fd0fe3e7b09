/* Recognises files that people upload by mistake, and says what to send instead. */
#include "api/import/readers.h"
#include "api/import/text.h"

#define EXPORT_INSTEAD ", which is not supported. Export it as GLB, OBJ or STL; Blender can."
#define UNPACK ". Unpack it and send the mesh file inside."
#define SEND_INSTEAD                                                                               \
    "Send OBJ, STL, GLB, glTF, plain JSON with \"vertices\" and \"triangles\", or a heightmap: a " \
    "grey PNG, or raw heights with ?format=r16."

enum { SEARCHED_BYTES = 1024, QUOTED_BYTES = 24 };

typedef struct signature {
    const char *start;
    const char *nearby; /* must also be among the first bytes */
    const char *advice;
} signature;

/* The first match wins. */
static const signature signatures[] = {
    {"Kaydara FBX", "", "an FBX file" EXPORT_INSTEAD},
    {"; FBX", "", "an FBX file" EXPORT_INSTEAD},
    {"FBXHeaderExtension", "", "an FBX file" EXPORT_INSTEAD},
    {"BLENDER", "", "a Blender .blend file. In Blender, choose File > Export > glTF 2.0 (.glb)."},
    {"ply", "format ", "a PLY file" EXPORT_INSTEAD},
    {"OFF", "", "an OFF file" EXPORT_INSTEAD},
    {"#usda", "", "a USD file" EXPORT_INSTEAD},
    {"PXR-USDC", "", "a USD file" EXPORT_INSTEAD},
    {"#VRML", "", "a VRML file" EXPORT_INSTEAD},
    {"ISO-10303-21", "", "a STEP file. Export it from your CAD program as STL or OBJ."},
    {"DRACO", "", "a bare Draco file. Export the model as GLB, which may hold Draco data."},
    {"PK\x03\x04", "", "a ZIP inside a ZIP" UNPACK},
    {"7z\xBC\xAF", "", "a 7z archive" UNPACK},
    {"Rar!\x1A", "", "a RAR archive" UNPACK},
    {"\x1F\x8B", "", "gzip data, or a compressed .blend file. Unpack it, or export it as GLB."},
    {"\x28\xB5\x2F\xFD", "",
     "Zstandard data, or a compressed .blend file. Unpack it, or export it as GLB."},
    {"\xFF\xD8\xFF", "", "a JPEG image. Send the model, not its texture."},
    {"version https://git-lfs", "",
     "a Git LFS pointer, not the file that it stands for. Run `git lfs pull` and send it again."},
    {"<", "<collada", "a COLLADA file" EXPORT_INSTEAD},
    {"<", "<map ", MESH_IS_TILED_MAP},
    {"<", "html", "an HTML page, not a mesh. Download the raw file, not the page that shows it."},
    {"<?xml", "", "an XML file" EXPORT_INSTEAD},
    {"--", "content-disposition:",
     "a multipart form. Send the file itself as the body: with curl, --data-binary @FILE, not -F."},
};

bool mesh_has_nearby(mesh_bytes bytes, const char *lower_case) {
    size_t length = strlen(lower_case);
    for (size_t at = 0; at + length <= bytes.size && at < SEARCHED_BYTES; at++) {
        if (mesh_word_is((mesh_bytes){bytes.data + at, length}, lower_case)) {
            return true;
        }
    }
    return false;
}

bool mesh_refuse_foreign(mesh_builder *builder, mesh_bytes bytes) {
    while (bytes.size > 0 && bytes.data[0] != '\0' && strchr(" \t\r\n", bytes.data[0]) != NULL) {
        bytes = mesh_bytes_after(bytes, 1);
    }
    for (size_t i = 0; i < sizeof signatures / sizeof signatures[0]; i++) {
        const signature *known = &signatures[i];
        if (mesh_bytes_start_with(bytes, known->start) && mesh_has_nearby(bytes, known->nearby)) {
            return mesh_fail(builder, MESH_FILE_INVALID, "This is %s", known->advice);
        }
    }
    return true;
}

bool mesh_looks_binary(mesh_bytes bytes) {
    for (size_t at = 0; at < bytes.size && at < SEARCHED_BYTES; at++) {
        if ((unsigned char)bytes.data[at] < '\t') {
            return true;
        }
    }
    return false;
}

bool mesh_fail_unrecognised(mesh_builder *builder, mesh_bytes bytes) {
    builder->unit = NULL;
    if (mesh_looks_binary(bytes)) {
        return mesh_fail(builder, MESH_FILE_INVALID,
                         "This binary file's format is not supported. " SEND_INSTEAD);
    }
    mesh_bytes word = mesh_text_first_word(bytes);
    return mesh_fail(builder, MESH_FILE_INVALID,
                     "No mesh was found in this text, which starts with \"%.*s\". " SEND_INSTEAD,
                     word.size < QUOTED_BYTES ? (int)word.size : QUOTED_BYTES, word.data);
}
