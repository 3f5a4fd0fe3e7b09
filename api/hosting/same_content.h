/* Whether an upload has the geometry that is stored already. Names play no part. */
#ifndef API_HOSTING_SAME_CONTENT_H
#define API_HOSTING_SAME_CONTENT_H

#include "api/import/mesh_file.h"

/* Both return false without memory. The first needs no tree to be built, which is slow. */
bool compare_with_triangles(const col_shape *held, const mesh_file *file, bool *same);
/* By their heights, so a heightmap equals the JSON that describes it. */
bool compare_with_heightfield(const col_shape *held, const col_heightfield *sent, bool *same);

#endif
