/* What is told of a claim. Each function adds members to an object that is open. */
#ifndef API_SCHEMA_WRITE_VERDICTS_H
#define API_SCHEMA_WRITE_VERDICTS_H

#include "api/schema/write_results.h"

/* Whether a claim with this verdict is the client's fault or its network's, and has evidence. */
static inline bool is_refusal_of_claim(col_reason reason) {
    return reason == COL_TOO_FAST || reason == COL_BLOCKED || reason == COL_AIRBORNE;
}

/* What was asked, but for its body: the streams and the conduct tell that beside its verdict. */
void write_claim(result_writer to, const col_claim *claim);

/* `late` and `evidence`, for such a refusal. */
void write_evidence(result_writer to, const col_verdict *verdict, const col_evidence *evidence);

void write_shot_evidence(result_writer to, const col_shot_evidence *evidence);

#endif
