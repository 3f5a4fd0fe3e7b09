// Gives the service benchmark the library benchmark's level and rays, and what they cost
// in-process.
//
//     input level CELLS         prints the level as an OBJ file
//     input rays CELLS COUNT    prints a batch request of its first rays
//     input hits CELLS COUNT    prints how many of them hit
//     input cost CELLS COUNT    prints the nanoseconds that jansson takes to parse that batch and
//                               libcollide to cast it
#include <sstream>

#include <jansson.h>

#include "tests/bench/libraries/ours.h"
#include "tests/bench/timing/clock.h"

namespace {

constexpr uint64_t SEED = 1;
constexpr double RUN_NANOSECONDS = 1e9;
constexpr int FLOAT_DIGITS = 9; // games hold and send floats

void print_level(const Level &level) {
    for (const col_vec &vertex : level.vertices) {
        std::printf("v %.17g %.17g %.17g\n", vertex.x, vertex.y, vertex.z);
    }
    for (size_t triangle = 0; triangle < level.triangle_count(); triangle++) {
        const uint32_t *corners = &level.indices[3 * triangle];
        std::printf("f %u %u %u\n", corners[0] + 1, corners[1] + 1, corners[2] + 1);
    }
}

std::ostream &operator<<(std::ostream &text, col_vec vector) {
    return text << '[' << vector.x << ',' << vector.y << ',' << vector.z << ']';
}

std::string batch_request(const Level &level) {
    std::ostringstream text;
    text.precision(FLOAT_DIGITS);
    text << R"({"queries":[)";
    for (const col_ray &ray : level.rays) {
        text << R"({"op":"raycast","origin":)" << ray.origin << R"(,"direction":)" << ray.direction
             << R"(,"max_distance":)" << ray.max_distance
             << (&ray == &level.rays.back() ? "}" : "},");
    }
    text << "]}";
    return text.str();
}

// Freeing the document is left out.
double parse_nanoseconds(const std::string &request) {
    const double start = thread_nanoseconds();
    json_t *document = json_loadb(request.data(), request.size(), JSON_REJECT_DUPLICATES, nullptr);
    const double spent = thread_nanoseconds() - start;
    must(document == nullptr ? COL_INVALID : COL_OK);
    json_decref(document);
    return spent;
}

size_t count_hits(const col_world *world, const std::vector<col_ray> &rays) {
    size_t hits = 0;
    for (const col_ray &ray : rays) {
        col_ray_hit result;
        must(col_world_raycast(world, &ray, nullptr, nullptr, &result));
        hits += result.hit;
    }
    return hits;
}

// The mean over as long a run as the server's, so that both meet the same noise.
void print_cost(const Level &level) {
    const std::string request = batch_request(level);
    const HeldWorld world = make_our_world(level);
    double spent = 0;
    int rounds = 0;
    for (; spent < RUN_NANOSECONDS; rounds++) {
        spent += parse_nanoseconds(request);
        const double start = thread_nanoseconds();
        count_hits(world.get(), level.rays);
        spent += thread_nanoseconds() - start;
    }
    std::printf("%.0f\n", spent / rounds);
}

} // namespace

int main(int count, char **arguments) {
    const std::string wanted = count > 1 ? arguments[1] : "";
    const long cells = count > 2 ? std::atol(arguments[2]) : 0;
    const long rays = count > 3 ? std::atol(arguments[3]) : 0;
    const bool takes_rays = wanted == "rays" || wanted == "hits" || wanted == "cost";
    if (cells < 50 || !(wanted == "level" || (takes_rays && rays > 0))) {
        std::fputs("Usage: input level|rays|hits|cost CELLS [COUNT], with 50 cells or more\n",
                   stderr);
        return 2;
    }
    Level level = make_level(SEED, static_cast<size_t>(cells));
    level.rays.resize(std::min(level.rays.size(), static_cast<size_t>(rays)));
    if (wanted == "level") {
        print_level(level);
    } else if (wanted == "rays") {
        std::fputs(batch_request(level).c_str(), stdout);
    } else if (wanted == "hits") {
        std::printf("%zu\n", count_hits(make_our_world(level).get(), level.rays));
    } else {
        print_cost(level);
    }
    return 0;
}
