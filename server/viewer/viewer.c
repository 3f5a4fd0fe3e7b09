/* Looks a request up among the embedded files. No path ever reaches the file system. */
#include "server/viewer/viewer.h"

#include "server/viewer/files.h"

/* Nothing inline, nothing from elsewhere, and no text that a script could turn into markup. */
const char VIEWER_POLICY[] =
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'; trusted-types 'none'";

static const viewer_file *find_file(const request_head *head) {
    if (head->route || !head->method || !head_has_method(head, "GET")) {
        return NULL;
    }
    for (const viewer_file *file = viewer_files; file->path; file++) {
        if (head_has_path(head, file->path)) {
            return file;
        }
    }
    return NULL;
}

bool viewer_serves(const request_head *head) {
    return find_file(head) != NULL;
}

bool viewer_answer(const request_head *head, api_reply *reply) {
    const viewer_file *file = find_file(head);
    if (!file) {
        return false;
    }
    *reply = (api_reply){.status = 200,
                         .content_type = file->content_type,
                         .static_body = file->bytes,
                         .body_size = file->size};
    return true;
}
