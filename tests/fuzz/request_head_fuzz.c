/* Fuzzes what the server makes of a head. The input is a target, then a header on each line. */
#include "server/request_head.h"
#include "tests/fuzz/request_check.h"

#include <string.h>

static bool ends_in_space(const char *value) {
    return value && value[0] != '\0' && strchr(" \t", value[strlen(value) - 1]);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = strndup((const char *)data, size);
    require(text != NULL, "there is memory");
    char *rest = text;
    const char *target = strsep(&rest, "\n");
    request_head head = {0};
    head_set_target(&head, target);
    while (rest) {
        char *value = strsep(&rest, "\n");
        const char *name = strsep(&value, ":");
        head_add_header(&head, name, value ? value + strspn(value, " \t") : "");
    }
    head_take_target_host(&head, target);
    require(head.target == target || head.target[0] == '/', "a whole URL has a path");
    require(!head_has_coding(&head) || head.content_encoding, "a coding comes from its header");
    require(!ends_in_space(head.authorization) && !ends_in_space(head.origin),
            "space is no part of a value");
    head_release(&head);
    free(text);
    return 0;
}
