/*
 * Programs built against an earlier libcollide.so.1 allocate these structs themselves, so none may
 * change size. A new member takes its bytes from `reserved`.
 */
#include "collide.h"

#if UINTPTR_MAX == UINT64_MAX
_Static_assert(sizeof(col_vec) == 24, "a public struct has changed size");
_Static_assert(sizeof(col_quat) == 32, "a public struct has changed size");
_Static_assert(sizeof(col_pose) == 56, "a public struct has changed size");
_Static_assert(sizeof(col_work) == 24, "a public struct has changed size");
_Static_assert(sizeof(col_shape) == 160, "a public struct has changed size");
_Static_assert(sizeof(col_mesh_info) == 104, "a public struct has changed size");
_Static_assert(sizeof(col_grid) == 32, "a public struct has changed size");
_Static_assert(sizeof(col_heightfield_info) == 144, "a public struct has changed size");
_Static_assert(sizeof(col_piece) == 24, "a public struct has changed size");
_Static_assert(sizeof(col_collision) == 8, "a public struct has changed size");
_Static_assert(sizeof(col_contact_result) == 128, "a public struct has changed size");
_Static_assert(sizeof(col_sweep_hit) == 104, "a public struct has changed size");
_Static_assert(sizeof(col_ray) == 56, "a public struct has changed size");
_Static_assert(sizeof(col_ray_hit) == 112, "a public struct has changed size");
_Static_assert(sizeof(col_points) == 24, "a public struct has changed size");
_Static_assert(sizeof(col_region) == 80, "a public struct has changed size");
_Static_assert(sizeof(col_approach) == 80, "a public struct has changed size");
_Static_assert(sizeof(col_intersection) == 128, "a public struct has changed size");
_Static_assert(sizeof(col_world_options) == 112, "a public struct has changed size");
_Static_assert(sizeof(col_layer_names) == 24, "a public struct has changed size");
_Static_assert(sizeof(col_mover) == 136, "a public struct has changed size");
_Static_assert(sizeof(col_launch) == 32, "a public struct has changed size");
_Static_assert(sizeof(col_body) == 384, "a public struct has changed size");
_Static_assert(sizeof(col_ids) == 24, "a public struct has changed size");
_Static_assert(sizeof(col_memory) == 48, "a public struct has changed size");
_Static_assert(sizeof(col_change) == 48, "a public struct has changed size");
_Static_assert(sizeof(col_filter) == 72, "a public struct has changed size");
_Static_assert(sizeof(col_probe) == 16, "a public struct has changed size");
_Static_assert(sizeof(col_ray_hits) == 24, "a public struct has changed size");
_Static_assert(sizeof(col_contacts) == 24, "a public struct has changed size");
_Static_assert(sizeof(col_pair) == 16, "a public struct has changed size");
_Static_assert(sizeof(col_pairs) == 24, "a public struct has changed size");
_Static_assert(sizeof(col_viewer) == 32, "a public struct has changed size");
_Static_assert(sizeof(col_visibility) == 112, "a public struct has changed size");
_Static_assert(sizeof(col_sight) == 24, "a public struct has changed size");
_Static_assert(sizeof(col_sights) == 24, "a public struct has changed size");
_Static_assert(sizeof(col_touch) == 72, "a public struct has changed size");
_Static_assert(sizeof(col_touches) == 24, "a public struct has changed size");
_Static_assert(sizeof(col_slide_result) == 136, "a public struct has changed size");
_Static_assert(sizeof(col_motion_options) == 48, "a public struct has changed size");
_Static_assert(sizeof(col_claim) == 104, "a public struct has changed size");
_Static_assert(sizeof(col_verdict) == 88, "a public struct has changed size");
_Static_assert(sizeof(col_evidence) == 200, "a public struct has changed size");
_Static_assert(sizeof(col_shot) == 144, "a public struct has changed size");
_Static_assert(sizeof(col_shot_result) == 176, "a public struct has changed size");
_Static_assert(sizeof(col_numbers) == 24, "a public struct has changed size");
_Static_assert(sizeof(col_shot_evidence) == 128, "a public struct has changed size");
_Static_assert(sizeof(col_projectile) == 128, "a public struct has changed size");
_Static_assert(sizeof(col_bounce) == 120, "a public struct has changed size");
_Static_assert(sizeof(col_bounces) == 24, "a public struct has changed size");
_Static_assert(sizeof(col_trajectory_result) == 168, "a public struct has changed size");
_Static_assert(sizeof(col_event) == 40, "a public struct has changed size");
_Static_assert(sizeof(col_events) == 24, "a public struct has changed size");
#endif
