/* The routes that tell about the service itself. */
#include "api/routes/handlers/handlers.h"

/* The assembler copies the file in, by its path from the root of the project. */
__asm__(".pushsection .rodata\n"
        "openapi_text:\n"
        ".incbin \"api/openapi.json\"\n"
        "openapi_text_end:\n"
        ".balign 8\n"
        "openapi_size:\n"
        ".quad openapi_text_end - openapi_text\n"
        ".popsection\n");

extern const char openapi_text[] __attribute__((visibility("hidden")));
extern const uint64_t openapi_size __attribute__((visibility("hidden")));

bool get_health(api_call *call) {
    static const char healthy[] = "{\"status\":\"ok\"}\n";
    call->static_body = healthy;
    call->static_body_size = sizeof healthy - 1;
    return true;
}

bool get_openapi(api_call *call) {
    call->static_body = openapi_text;
    call->static_body_size = (size_t)openapi_size;
    return true;
}

bool leave_to_server(api_call *call) {
    return budget_fail(&call->budget, PROBLEM_NOT_FOUND, "Only a server answers this route.");
}
